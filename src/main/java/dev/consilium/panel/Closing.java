package dev.consilium.panel;

import dev.consilium.run.Status;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** The events with which a run ends. */
public final class Closing {
  private Closing() {}

  /**
   * Whatever becomes of a call after the answer, the run keeps its answer. Without one it ends as
   * {@code unanswered}.
   */
  public static List<PanelEvent> of(PanelState run, Instant at, Status unanswered, String reason) {
    if (run.deliberation().answer().isEmpty()) {
      return List.of(new PanelEvent.Ended(at, unanswered, reason));
    }
    Stream<PanelEvent> unmade =
        run.graph().ready(run).stream().map(call -> new PanelEvent.Lost(at, call, reason));
    return Stream.concat(
            unmade,
            Stream.of(
                new PanelEvent.Ended(
                    at,
                    run.deliberation().hasConsensus() ? Status.CONSENSUS : Status.RESOLVED,
                    "")))
        .toList();
  }
}
