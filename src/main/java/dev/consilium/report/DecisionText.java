package dev.consilium.report;

import static java.util.stream.Collectors.joining;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Pass;
import dev.consilium.panel.steps.Conversation;
import dev.consilium.run.CallKey;
import dev.consilium.support.Markdown;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;

/**
 * What someone about to decide wants besides the answer, as Markdown sections. Each may be empty.
 */
public final class DecisionText {
  private final PanelState run;
  private final CallText text;

  public DecisionText(PanelState run) {
    this.run = run;
    text = new CallText(run);
  }

  public String movement() {
    String rows =
        Markdown.join(
            Movement.of(run).stream()
                .map(
                    m ->
                        String.join(
                            "\n",
                            "### "
                                + text.label(m.seat().letter())
                                + " ["
                                + m.seat().letter()
                                + "]\n",
                            "- **First:** " + text.inline(m.first()),
                            "- **Last:** " + text.inline(m.last()),
                            "- **Accepted:** "
                                + (m.movedBy().isEmpty()
                                    ? "nothing"
                                    : m.movedBy().stream()
                                        .map(f -> "[" + f.id() + "]")
                                        .collect(joining(" "))))));
    return Movement.of(run).isEmpty()
        ? ""
        : AnswerText.section(
            "Who moved, and why", Markdown.join(Markdown.inline(Movement.diversity(run)), rows));
  }

  public String quotations() {
    return AnswerText.section("Quotations", Markdown.bullets(run.citations().listed()));
  }

  /**
   * Facts, dismissals and questions. {@code draft} supplies a reply that is still being written.
   */
  public String steering(Function<CallKey, String> draft) {
    return Markdown.join(input(), conversation(draft));
  }

  /** The facts that the user added, and the findings that they dismissed. */
  public String input() {
    return Markdown.join(
        AnswerText.section("Facts that you added", Markdown.bullets(run.steering().facts())),
        AnswerText.section(
            "Findings that you dismissed",
            Markdown.join(run.findings().dismissed().stream().map(text::finding))));
  }

  /** The messages since the answer, with their replies. */
  public String conversation(Function<CallKey, String> draft) {
    return Markdown.join(
        Conversation.of(run).stream()
            .map(
                aside ->
                    AnswerText.section(
                        "You asked "
                            + (aside.call().isChair()
                                ? "the chair"
                                : text.label(aside.call().speaker())),
                        Markdown.join(
                            aside.passage().isEmpty()
                                ? ""
                                : "About “" + Markdown.inline(aside.passage()) + "”",
                            Markdown.quote(aside.message()),
                            StringUtils.defaultIfEmpty(
                                text.of(aside.call()), text.block(draft.apply(aside.call())))))));
  }

  /** The answer before the latest pass against the one after it, sentence by sentence. */
  public String changes() {
    if (run.laterPasses().isEmpty()
        || run.laterPasses().getLast().earlierAnswer().isEmpty()
        || run.deliberation().answer().isEmpty()) {
      return "";
    }
    Pass pass = run.laterPasses().getLast();
    List<String> lines = new ArrayList<>();
    for (AbstractDelta<String> delta :
        DiffUtils.diff(
                sentences(pass.earlierAnswer()),
                sentences(run.deliberation().answer().orElseThrow()))
            .getDeltas()) {
      delta
          .getSource()
          .getLines()
          .forEach(gone -> lines.add("- **Was:** " + Markdown.inline(gone)));
      delta
          .getTarget()
          .getLines()
          .forEach(added -> lines.add("- **Now:** " + Markdown.inline(added)));
    }
    return AnswerText.section(
        "What changed",
        Markdown.join(
            "This is answer %d, because %s. Before it, the outcome was: %s."
                .formatted(pass.number(), Markdown.inline(pass.why()), pass.earlierOutcome()),
            lines.isEmpty() ? "The answer is the same." : String.join("\n", lines)));
  }

  private static List<String> sentences(String answer) {
    return answer
        .replaceAll("\\*\\*|`", "")
        .lines()
        .map(line -> line.replaceFirst("^\\s*(\\d+\\.|[-*]) ", ""))
        .flatMap(line -> Arrays.stream(line.split("(?<=[.!?])\\s+|(?<=[。！？])")))
        .map(String::strip)
        .filter(s -> !s.isEmpty())
        .toList();
  }

  public String earlierAnswers() {
    return Markdown.join(
        run.laterPasses().stream()
            .filter(pass -> !pass.earlierAnswer().isEmpty())
            .map(
                pass ->
                    AnswerText.section(
                        "Answer " + (pass.number() - 1) + ": " + pass.earlierOutcome(),
                        text.quote(pass.earlierAnswer()))));
  }
}
