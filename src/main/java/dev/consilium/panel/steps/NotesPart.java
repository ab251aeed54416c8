package dev.consilium.panel.steps;

import dev.consilium.panel.PanelState;
import dev.consilium.run.CallKey;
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
  POINTS(
      "points",
      "list of points and assumptions",
      "the assumptions are not listed",
      "points",
      "assumptions");

  /** What tells its call from the others. */
  final String target;

  final String noun;
  final String ifLost;
  private final String fields;

  NotesPart(String target, String noun, String ifLost, String... fields) {
    this.target = target;
    this.noun = noun;
    this.ifLost = ifLost;
    this.fields = String.join(" ", fields);
  }

  List<String> fields() {
    return List.of(fields.split(" "));
  }

  /** Those that have a call of their own. In a run that is not brisk, one call writes them all. */
  static List<NotesPart> called(PanelState run) {
    return Frame.agenda(run).brisk() ? List.of(values()) : List.of(REASONING);
  }

  static NotesPart of(CallKey call) {
    return call.target().equals(CHANGES.target)
        ? CHANGES
        : call.target().equals(POINTS.target) ? POINTS : REASONING;
  }

  static List<NotesPart> writtenBy(PanelState run, CallKey call) {
    return called(run).size() == 1 ? List.of(values()) : List.of(of(call));
  }
}
