package dev.consilium.store;

import dev.consilium.panel.PanelState;
import dev.consilium.sessions.Origin;
import dev.consilium.settings.Home;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.IntFunction;

/** Fills a store quickly, with copies of one run that each have a problem of their own. */
public final class Crowd {
  private Crowd() {}

  public static void add(Path home, String original, int copies, IntFunction<String> problem) {
    try (Database database = new Database(new Home(home))) {
      List<String> events = database.transaction(handle -> EventRows.events(handle, original));
      PanelState run = EventStore.ofRuns(database).find(original).orElseThrow();
      String first = run.spec().problem();
      Rows.Standing standing = EntryKind.RUN.standing().apply(run);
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
              EventRows.appendJson(
                  handle,
                  id,
                  events.stream()
                      .map(body -> body.replace(original, id).replace(first, text))
                      .toList(),
                  standing);
            });
      }
    }
  }
}
