package dev.consilium.report;

import dev.consilium.run.Deliberation;
import dev.consilium.run.Outcome;
import dev.consilium.run.RunState;

/** The result of a run as Markdown: the outcome, the dissent, and only then the recommendation. */
public final class AnswerText {
  private AnswerText() {}

  public static String of(RunState run) {
    return Markdown.join(
        "# " + Outcome.headline(run),
        run.status().isAnswered() ? Outcome.approval(run) : Markdown.inline(run.reason()),
        body(run, run.deliberation().answer().orElse("")));
  }

  /** Everything below the headline. {@code answer} may be one that is still being written. */
  public static String body(RunState run, String answer) {
    CallText text = new CallText(run);
    Deliberation deliberation = run.deliberation();
    return Markdown.join(
        section("Partial result", Markdown.bullets(Outcome.losses(run))),
        section(
            "Open objections",
            Markdown.join(run.findings().objections().stream().map(text::finding))),
        headed(answer),
        section("The chair's resolution", text.of(deliberation.resolutionKey())),
        deliberation
            .chosen()
            .filter(_ -> deliberation.answer().isPresent())
            .map(chosen -> "*Built on " + text.solution(chosen) + ".*")
            .orElse(""),
        Markdown.bullets(run.notes()),
        Markdown.inline(run.unsavedWarning()));
  }

  /** Without a heading of its own the answer would read as part of the last objection. */
  private static String headed(String answer) {
    String safe = Markdown.block(answer);
    return safe.isEmpty() || safe.startsWith("#") ? safe : "## Recommendation\n\n" + safe;
  }

  static String section(String heading, String content) {
    return content.isBlank() ? "" : "## " + heading + "\n\n" + content;
  }
}
