package dev.consilium.panel.steps;

import dev.consilium.panel.PanelState;
import dev.consilium.run.CallKey;
import java.util.Arrays;
import java.util.List;

/** The notes are the last thing that a run waits for, so their parts are written side by side. */
enum NotesPart {
  REASONING(
      "",
      "commentary",
      "the answer has no headline or reasoning",
      "summary",
      "convergence",
      "trade_offs",
      "alternatives",
      "caveats",
      "reversal",
      "choice"),
  CHANGES("changes", "account of the changes", "the changes have no reasons", "changes"),
  POINTS("points", "list of points", "the findings are not grouped", "points"),
  ASSUMPTIONS(
      "assumptions", "list of assumptions", "the assumptions are not listed", "assumptions");

  /** What tells its call from the others. */
  final String target;

  final String noun;
  final String ifLost;

  @SuppressWarnings("ImmutableEnumChecker") // List.of
  final List<String> fields;

  NotesPart(String target, String noun, String ifLost, String... fields) {
    this.target = target;
    this.noun = noun;
    this.ifLost = ifLost;
    this.fields = List.of(fields);
  }

  /** Those that have a call of their own. In a run that is not brisk, one call writes them all. */
  static List<NotesPart> called(PanelState run) {
    return Frame.agenda(run).brisk() ? List.of(values()) : List.of(REASONING);
  }

  static NotesPart of(CallKey call) {
    return Arrays.stream(values())
        .filter(part -> part.target.equals(call.target()))
        .findFirst()
        .orElse(REASONING);
  }

  static List<NotesPart> writtenBy(PanelState run, CallKey call) {
    return called(run).size() == 1 ? List.of(values()) : List.of(of(call));
  }
}
