package dev.consilium.report;

import static java.util.stream.Collectors.joining;

import dev.consilium.panel.PanelDeliberation;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.panel.Severity;
import dev.consilium.panel.steps.Answer;
import dev.consilium.panel.steps.Steps;
import dev.consilium.run.CallKey;
import dev.consilium.run.Outcome;
import dev.consilium.support.Markdown;
import dev.consilium.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The result of a run as Markdown: the outcome, the dissent, and only then the recommendation. */
public final class AnswerText {
  private AnswerText() {}

  /** The whole answer. */
  public static String of(PanelState run) {
    List<String> parts = parts(run, _ -> "");
    return Markdown.join(
        "# " + Outcome.headline(run),
        run.status().isAnswered() ? OutcomeText.approval(run) : Markdown.inline(run.reason()),
        essentials(run, parts.getFirst()),
        description(run, parts),
        footer(run));
  }

  /**
   * The text of each part of the answer; {@code draft} supplies those that are still being written.
   */
  public static List<String> parts(PanelState run, Function<CallKey, String> draft) {
    return Steps.SYNTHESIS.parts(run).stream()
        .map(
            part ->
                run.reply(part, Reply.Prose.class)
                    .map(Reply.Prose::text)
                    .orElseGet(() -> draft.apply(part)))
        .toList();
  }

  /** What every reader must see: losses, objections, the recommendation and its next steps. */
  public static String essentials(PanelState run, String recommendation) {
    CallText text = new CallText(run);
    String safe = text.block(recommendation);
    return Markdown.join(
        section("Partial result", Markdown.bullets(OutcomeText.lossesByCause(run))),
        section(
            "Open objections",
            Markdown.join(run.findings().objections().stream().map(text::finding))),
        // Without a heading of its own it would read as part of the last objection.
        safe.isEmpty() || safe.startsWith("#") ? safe : "## Recommendation\n\n" + safe);
  }

  /** The parts that describe the record, and what code has to add about them. */
  public static String description(PanelState run, List<String> parts) {
    CallText text = new CallText(run);
    Answer answer = Answer.of(run);
    List<String> missing = answer.missing().stream().map(Answer.Section::heading).toList();
    return Markdown.join(
        Markdown.join(parts.stream().skip(1).map(text::block)),
        answer.markdown().isEmpty() || missing.isEmpty()
            ? ""
            : "*Missing from the chair's answer: " + String.join("; ", missing) + ".*",
        section("The chair's resolution", text.of(Steps.RESOLUTION.key(run))),
        section(
            "Accepted findings that the answer does not mention",
            answer.leftOut(run).stream()
                .map(
                    f ->
                        "- [%s] %s, on %s: %s"
                            .formatted(
                                f.id(),
                                Words.lower(f.severity()),
                                text.label(f.target()),
                                text.inline(f.text())))
                .collect(joining("\n"))));
  }

  /** Where the answer came from, and anything that its reader should know. */
  public static String footer(PanelState run) {
    PanelDeliberation deliberation = run.deliberation();
    List<String> notes = new ArrayList<>(run.notes());
    int invented = run.citations().notFound().size();
    if (invented > 0) {
      notes.add(
          Words.count(invented, "quotation")
              + " of "
              + run.citations().all().size()
              + " could not be found in the attachments.");
    }
    run.findings().dismissed().stream()
        .filter(f -> f.severity() == Severity.BLOCKING)
        .forEach(f -> notes.add("You dismissed the objection " + f.id() + ": " + f.dismissal()));
    return Markdown.join(
        deliberation
            .chosen()
            .filter(_ -> deliberation.answer().isPresent())
            .map(chosen -> "*Built on " + new CallText(run).solution(chosen) + ".*")
            .orElse(""),
        Markdown.bullets(notes),
        Markdown.inline(run.unsavedWarning()));
  }

  public static String section(String heading, String content) {
    return content.isBlank() ? "" : "## " + heading + "\n\n" + content;
  }
}
