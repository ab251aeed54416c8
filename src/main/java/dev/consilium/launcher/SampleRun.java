package dev.consilium.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.consilium.panel.PanelEvent;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.steps.Steps;
import dev.consilium.run.RunSpec;
import dev.consilium.sessions.Origin;
import dev.consilium.settings.Home;
import dev.consilium.store.Claimed;
import dev.consilium.store.Database;
import dev.consilium.store.EventStore;
import dev.consilium.store.Filing;
import dev.consilium.support.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.commons.io.IOUtils;

/** A recorded run, stored a part at a time as if another process were making it. */
public final class SampleRun implements AutoCloseable {
  private static final int PARTS = 16;

  private final List<PanelEvent> events = read();
  private final Database database;
  private final Claimed<PanelEvent, PanelState> run;
  private int stored = 1;

  public SampleRun(Home home) {
    database = new Database(home);
    RunSpec spec = ((PanelEvent.Started) events.getFirst()).spec();
    run =
        EventStore.ofRuns(database)
            .create(
                spec.id(),
                spec.problem(),
                events.subList(0, stored),
                new Filing(null, Origin.USER, List.of()));
  }

  private static List<PanelEvent> read() {
    try {
      return IOUtils.resourceToString("/dev/consilium/launcher/sample-run.jsonl", UTF_8)
          .lines()
          .map(line -> Json.read(line, PanelEvent.class))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String id() {
    return run.state().spec().id();
  }

  /** Stores the next part, if there is one. */
  public boolean advance() {
    return storeUpTo(Math.min(events.size(), stored + Math.ceilDiv(events.size(), PARTS)));
  }

  void finish() {
    var _ = storeUpTo(events.size());
  }

  private boolean storeUpTo(int end) {
    if (end == stored) {
      return false;
    }
    var _ = run.journal().append(events.subList(stored, end), Steps.fold(events.subList(0, end)));
    stored = end;
    return true;
  }

  @Override
  public void close() {
    database.close();
  }
}
