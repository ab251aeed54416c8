package dev.consilium.store;

import dev.consilium.run.Origin;
import dev.consilium.run.RunEvent;
import dev.consilium.run.Status;
import dev.consilium.settings.Home;
import dev.consilium.support.Json;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.IntFunction;

/** Fills a store quickly, with copies of one run that each have a problem of their own. */
public final class Crowd {
  private Crowd() {}

  public static void add(Path home, String original, int copies, IntFunction<String> problem) {
    try (Database database = new Database(new Home(home))) {
      List<String> events = database.transaction(handle -> Rows.events(handle, original));
      String first =
          ((RunEvent.Started) Json.read(events.getFirst(), RunEvent.class)).spec().problem();
      for (int i = 0; i < copies; i++) {
        String id = "run-%08x".formatted(i);
        String text = problem.apply(i);
        database.write(
            handle -> {
              Rows.insertEntry(
                  handle,
                  id,
                  text,
                  Instant.now().minusSeconds(3600),
                  new Filing(null, Origin.USER, List.of()));
              events.forEach(
                  body ->
                      handle.execute(
                          "insert into event (entry_id, body) values (?, ?)",
                          id,
                          body.replace(original, id).replace(first, text)));
              Rows.append(handle, id, List.of(), new Rows.Standing(Status.CONSENSUS, "Consensus"));
            });
      }
    }
  }
}
