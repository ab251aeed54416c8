package dev.consilium.mcp;

import dev.consilium.mcp.Tools.Answer;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.steps.Conversation;
import dev.consilium.panel.steps.Steps;
import dev.consilium.report.AnswerText;
import dev.consilium.report.CallText;
import dev.consilium.report.DecisionText;
import dev.consilium.report.ReviewText;
import dev.consilium.run.Progress;
import dev.consilium.run.Status;
import dev.consilium.support.Markdown;

/** A run in words for an assistant, which must know whether to wait and what it may do next. */
final class RunAnswers {
  private RunAnswers() {}

  static Answer reply(PanelState run) {
    Conversation.Exchange said = Conversation.of(run).getLast();
    return new Answer(new CallText(run).of(said.call()), said.reply().isEmpty());
  }

  static String progress(PanelState run) {
    Progress progress = Progress.of(run);
    return progress.current() + ", round " + progress.round() + " of " + run.mostRounds();
  }

  static Answer of(PanelState run) {
    String id = run.spec().id();
    ReviewText review = new ReviewText(run);
    if (run.status() == Status.RUNNING) {
      String wait =
          "The panel is still working (%s). Call consult_result with id \"%s\" for its answer; do not start it again."
              .formatted(progress(run), id);
      String firstTake =
          run.deliberation()
              .firstTake()
              .filter(_ -> run.pass() == 1)
              .map(new CallText(run)::block)
              .orElse("");
      return new Answer(
          Markdown.join(
              wait,
              AnswerText.section("First take, not yet reviewed: do not act on it", firstTake),
              review.questions(),
              howToSteer(run)),
          false);
    }
    boolean answered = run.status().isAnswered();
    String footer =
        "_Run id: "
            + id
            + " · "
            + run.bill().cost()
            + (answered ? "" : " · the user can go on with: consult resume " + id)
            + "_";
    return new Answer(
        Markdown.join(
            AnswerText.of(run),
            answered
                ? Markdown.join(
                    review.digest(), new DecisionText(run).conversation(_ -> ""), howToSteer(run))
                : "",
            footer),
        !answered);
  }

  private static String howToSteer(PanelState run) {
    return Steps.FRAME.openQuestions(run).isEmpty() && Steps.FRAME.missingExpert(run).isEmpty()
        ? ""
        : "To answer the panel or to seat an expert, call consult_panel with this run's id, and answers or add_expert"
            + Steps.FRAME.missingExpert(run).map(expert -> " (" + expert + ").").orElse(".");
  }
}
