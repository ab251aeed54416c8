package dev.consilium.panel;

import dev.consilium.run.Status;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** The events with which a run ends. */
public final class Closing {
  private Closing() {}

  /**
   * A concluded run keeps its answer, whatever becomes of an aside. Any other ends as {@code
   * unanswered}, and can be resumed.
   */
  public static List<PanelEvent> of(PanelState run, Instant at, Status unanswered, String reason) {
    if (!run.isConcluded()) {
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
