package dev.consilium.report;

import static java.util.stream.Collectors.joining;

import dev.consilium.panel.Notes;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.steps.Steps;
import dev.consilium.support.Markdown;
import dev.consilium.support.Words;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** The chair's notes on the answer, as Markdown sections. Each may be empty. */
public final class NotesText {
  private final PanelState run;
  private final CallText text;
  private final Notes notes;

  public NotesText(PanelState run) {
    this.run = run;
    text = new CallText(run);
    notes = Steps.NOTES.of(run);
  }

  /**
   * Convergence, trade-offs, options, caveats and reversal; then the ruling, and what was left out.
   */
  public String reasoning() {
    return Markdown.join(
        Markdown.join(
            Arrays.stream(Notes.Section.values())
                .filter(_ -> !notes.withinAnswer())
                .map(section -> AnswerText.section(heading(section), of(section)))),
        AnswerText.section("The chair's resolution", text.of(Steps.RESOLUTION.key(run))),
        AnswerText.section("Left out of the answer", leftOut()));
  }

  String of(Notes.Section section) {
    return notes.section(section).map(text::block).orElse("");
  }

  private static String heading(Notes.Section section) {
    return switch (section) {
      case CONVERGENCE -> "Where the experts converge";
      case TRADE_OFFS -> "Resolved trade-offs";
      case OPTIONS -> "Options considered";
      case CAVEATS -> "Remaining caveats";
      case REVERSAL -> "Cost of reversal";
    };
  }

  private String leftOut() {
    return Points.leftOut(run).stream()
        .map(
            point ->
                "- %s %s: %s"
                    .formatted(
                        CallText.ids(point.findings()),
                        text.inline(StringUtils.defaultIfEmpty(point.title(), point.lead().text())),
                        text.inline(point.leftOut())))
        .collect(joining("\n"));
  }

  String assumptions() {
    return notes.withinAnswer() || notes.assumptions().isEmpty()
        ? ""
        : AnswerText.section(
            "What would change this answer",
            Markdown.table(
                List.of("Assumption", "Source", "Flips when", "Cheapest check"),
                notes.assumptions().stream()
                    .map(
                        each ->
                            List.of(
                                text.inline(each.text()),
                                Words.lower(each.source()),
                                text.inline(each.flipsWhen()),
                                text.inline(each.check())))));
  }

  /** Under the numbers by which they are corrected. */
  public String numberedAssumptions() {
    return AnswerText.section(
        "The answer assumes",
        Markdown.join(
            IntStream.range(0, notes.assumptions().size())
                .mapToObj(
                    i ->
                        "**"
                            + (i + 1)
                            + ".** "
                            + text.inline(notes.assumptions().get(i).text())
                            + " ("
                            + (run.steering().checked().contains(notes.assumptions().get(i).text())
                                ? "checked"
                                : Words.lower(notes.assumptions().get(i).source()))
                            + ")")));
  }
}
