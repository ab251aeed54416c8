package dev.consilium.store;

import dev.consilium.run.Outcome;
import dev.consilium.run.RunEvent;
import dev.consilium.run.RunState;
import dev.consilium.run.Status;
import dev.consilium.support.InputException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;

/** Panel runs, kept as their events. A running one belongs to the process that has claimed it. */
public final class RunStore {
  private final Database database;
  private final Claims claims;

  public RunStore(Database database) {
    this.database = database;
    claims = new Claims(database);
  }

  public void create(List<RunEvent> opening, RunState run, Filing filing) {
    database.write(
        handle -> {
          Rows.insertEntry(handle, run.spec().id(), run.spec().problem(), run.startedAt(), filing);
          claims.claim(run.spec().id());
          append(handle, opening, run);
        });
  }

  /** Takes up an ended run again, with the event that {@code reopening} chooses for its state. */
  public RunState reopen(String id, Function<RunState, RunEvent> reopening) {
    return database.transaction(
        handle -> {
          closeAbandoned(handle);
          RunState before = fold(Rows.events(handle, id));
          if (before.status() == Status.RUNNING) {
            throw new InputException(
                "Run "
                    + id
                    + " is still going, here or in another Consilium: wait for it, or stop it there.");
          }
          RunEvent event = reopening.apply(before);
          RunState after = before.after(event);
          append(handle, List.of(event), after);
          if (after.status() == Status.RUNNING) {
            claims.claim(id);
          }
          return after;
        });
  }

  public void append(List<RunEvent> events, RunState run) {
    database.write(handle -> append(handle, events, run));
  }

  private void append(Handle handle, List<RunEvent> events, RunState run) {
    Rows.append(handle, run.spec().id(), events, run.status(), Outcome.headline(run));
    if (run.status() != Status.RUNNING) {
      claims.release(run.spec().id());
    }
  }

  public Optional<RunState> find(String id) {
    List<String> events =
        database.transaction(
            handle -> {
              closeAbandoned(handle);
              return Rows.entries(handle, "and e.id = ?", id).stream()
                      .anyMatch(entry -> !entry.isRoom())
                  ? Rows.events(handle, id)
                  : List.of();
            });
    return events.isEmpty() ? Optional.empty() : Optional.of(fold(events));
  }

  /** A run whose process died would otherwise look busy for ever. */
  void closeAbandoned(Handle handle) {
    for (String id :
        handle
            .select("select id from entry where status = 'RUNNING' and id like 'run-%'")
            .mapTo(String.class)
            .list()) {
      if (claims.isAbandoned(id)) {
        List<RunEvent> events = Rows.parse(Rows.events(handle, id), RunEvent.class);
        RunEvent ended =
            new RunEvent.Ended(
                events.getLast().at(),
                Status.STOPPED,
                "Consilium quit before the panel had finished.");
        append(handle, List.of(ended), RunState.of(events).after(ended));
      }
    }
  }

  private static RunState fold(List<String> events) {
    return RunState.of(Rows.parse(events, RunEvent.class));
  }
}
