package dev.consilium.store;

import dev.consilium.run.Outcome;
import dev.consilium.run.RunEvent;
import dev.consilium.run.RunState;
import dev.consilium.run.RunSummary;
import dev.consilium.run.Status;
import dev.consilium.support.InputException;
import dev.consilium.support.Json;
import dev.consilium.support.Words;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;

/** Panel runs, kept as their events. */
public final class RunStore {
  private final Database database;
  private final Claims claims;

  public RunStore(Database database) {
    this.database = database;
    claims = new Claims(database);
  }

  /** Stores a new run, which belongs to this process until it ends. */
  public RunState create(List<RunEvent> opening) {
    RunState run = RunState.of(opening);
    database.write(
        handle -> {
          claims.claim(run.spec().id());
          handle.execute(
              "insert into run (id, title, status, headline, started_at) values (?, ?, '', '', ?)",
              run.spec().id(),
              Words.excerpt(run.spec().problem(), 100),
              run.startedAt());
          append(handle, opening, run);
        });
    return run;
  }

  /** Takes up an ended run again, with the event that {@code reopening} chooses for its state. */
  public RunState reopen(String id, Function<RunState, RunEvent> reopening) {
    return database.transaction(
        handle -> {
          closeAbandoned(handle);
          RunState before = fold(events(handle, id));
          if (before.status() == Status.RUNNING) {
            throw new InputException(
                "Run "
                    + id
                    + " is still going, here or in another Consilium: wait for it, or stop it there.");
          }
          RunEvent event = reopening.apply(before);
          RunState after = before.after(event);
          append(handle, List.of(event), after);
          claims.claim(id);
          return after;
        });
  }

  public void append(List<RunEvent> events, RunState run) {
    database.write(handle -> append(handle, events, run));
  }

  private void append(Handle handle, List<RunEvent> events, RunState run) {
    String id = run.spec().id();
    for (RunEvent event : events) {
      handle.execute("insert into run_event (run_id, body) values (?, ?)", id, Json.write(event));
    }
    handle.execute(
        "update run set status = ?, headline = ? where id = ?",
        run.status().name(),
        Outcome.headline(run),
        id);
    if (run.status() != Status.RUNNING) {
      claims.release(id);
    }
  }

  public Optional<RunState> find(String id) {
    List<String> events =
        database.transaction(
            handle -> {
              closeAbandoned(handle);
              return events(handle, id);
            });
    return events.isEmpty() ? Optional.empty() : Optional.of(fold(events));
  }

  /** Newest first. */
  public List<RunSummary> list() {
    return database.transaction(
        handle -> {
          closeAbandoned(handle);
          return handle
              .select("select * from run order by started_at desc")
              .map(
                  (row, _) ->
                      new RunSummary(
                          row.getString("id"),
                          row.getString("title"),
                          Status.valueOf(row.getString("status")),
                          row.getString("headline"),
                          row.getObject("started_at", Instant.class)))
              .list();
        });
  }

  /** A run whose process died would otherwise look busy for ever. */
  private void closeAbandoned(Handle handle) {
    for (String id :
        handle.select("select id from run where status = 'RUNNING'").mapTo(String.class).list()) {
      if (claims.isAbandoned(id)) {
        List<String> events = events(handle, id);
        Instant lastSign = Json.read(events.getLast(), RunEvent.class).at();
        RunEvent ended =
            new RunEvent.Ended(
                lastSign, Status.STOPPED, "Consilium quit before the panel had finished.");
        append(handle, List.of(ended), fold(events).after(ended));
      }
    }
  }

  private static List<String> events(Handle handle, String id) {
    return handle
        .select("select body from run_event where run_id = ? order by seq", id)
        .mapTo(String.class)
        .list();
  }

  private static RunState fold(List<String> events) {
    return RunState.of(events.stream().map(json -> Json.read(json, RunEvent.class)).toList());
  }
}
