package dev.consilium.panel.steps;

import static java.util.Objects.requireNonNullElse;

import dev.consilium.panel.Framing;
import dev.consilium.panel.Notes;
import dev.consilium.panel.PanelState;
import dev.consilium.run.Outcome;
import dev.consilium.sessions.Disposition;
import dev.consilium.sessions.Gist;
import dev.consilium.support.Words;
import java.util.List;
import java.util.stream.Stream;

/** Sums a run up for lists. */
public final class Gists {
  private static final int LONGEST_DECISION = 200;

  private Gists() {}

  public static Gist of(PanelState run) {
    Framing framing = Steps.FRAME.of(run);
    PanelState answered = run.lastAnswered().orElse(null);
    if (answered == null) {
      return new Gist(framing.title(), "", framing.aside(), Disposition.NONE, List.of());
    }
    List<String> unchecked =
        unchecked(answered).stream().map(each -> answered.citations().shown(each.text())).toList();
    return new Gist(
        framing.title(),
        decision(answered),
        framing.aside(),
        answered.steering().disposition(),
        unchecked);
  }

  /** The chair's sentence, or without its notes the answer's opening. */
  public static String decision(PanelState answered) {
    Notes notes = Steps.NOTES.of(answered);
    String answer = requireNonNullElse(notes.advice(), answered.deliberation().answer().orElse(""));
    return Stream.of(notes.decision(), Solutions.opening(answer), Outcome.headline(answered))
        .map(text -> Words.excerpt(answered.citations().shown(text), LONGEST_DECISION))
        .filter(text -> !text.isEmpty())
        .findFirst()
        .orElseThrow();
  }

  /** The guessed assumptions that the user has neither corrected nor found to hold. */
  public static List<Notes.Assumption> unchecked(PanelState answered) {
    return Steps.NOTES.of(answered).assumptions().stream()
        .filter(
            each ->
                each.source() == Notes.Source.GUESSED
                    && !answered.steering().checked().contains(each.text())
                    && !answered.steering().hasCorrected(each.text()))
        .toList();
  }
}
