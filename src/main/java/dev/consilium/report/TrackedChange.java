package dev.consilium.report;

import dev.consilium.panel.Finding;
import dev.consilium.panel.Notes;
import dev.consilium.panel.PanelDeliberation;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Revision;
import dev.consilium.panel.steps.Steps;
import dev.consilium.run.CallKey;
import dev.consilium.run.RunSpec;
import dev.consilium.support.Words;
import java.util.List;
import java.util.stream.Stream;

/**
 * One block of the answer beside the first take's. Code finds the difference, and the chair's notes
 * say why.
 *
 * @param reason empty if the block is unchanged, or the notes are silent
 * @param caughtBy who led to the change, by speaker: a seat's letter, the chair or {@link
 *     Notes#USER}
 */
public record TrackedChange(
    Revision.Piece piece, String reason, List<Finding> findings, List<String> caughtBy) {
  /**
   * Every block in reading order, changed or not. Empty without both a first take and an answer.
   */
  public static List<TrackedChange> blocks(PanelState run) {
    PanelDeliberation deliberation = run.deliberation();
    return deliberation
        .firstTake()
        .flatMap(take -> deliberation.answer().map(answer -> Revision.of(take, answer)))
        .orElse(List.of())
        .stream()
        .map(piece -> explained(run, piece))
        .toList();
  }

  public static List<TrackedChange> of(PanelState run) {
    return blocks(run).stream().filter(block -> block.piece().isChange()).toList();
  }

  private static TrackedChange explained(PanelState run, Revision.Piece piece) {
    Notes.Change noted =
        Steps.NOTES.of(run).changes().stream()
            .filter(change -> change.piece().equals(piece))
            .findFirst()
            .orElse(new Notes.Change(piece, "", List.of()));
    return new TrackedChange(
        piece,
        noted.reason(),
        noted.sources().stream().flatMap(id -> run.findings().find(id).stream()).toList(),
        noted.sources().stream().flatMap(source -> speakers(run, source)).distinct().toList());
  }

  private static Stream<String> speakers(PanelState run, String source) {
    if (source.equals(Notes.CHALLENGE)) {
      // Of several advocates, the notes do not say which.
      List<CallKey> cases = Steps.CHALLENGE.calls(run).toList();
      return cases.stream().filter(_ -> cases.size() == 1).map(CallKey::speaker);
    }
    return Stream.of(run.findings().find(source).map(Finding::raisedBy).orElse(source));
  }

  /** Such as "Backend and Database"; empty if nobody is named. */
  public String credit(RunSpec spec) {
    return Words.list(
        caughtBy.stream()
            .map(speaker -> speaker.equals(Notes.USER) ? "you" : spec.label(speaker))
            .toList(),
        "and");
  }
}
