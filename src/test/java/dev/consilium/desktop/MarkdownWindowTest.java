package dev.consilium.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.testing.Act;
import dev.consilium.testing.UntidyReply;
import org.junit.jupiter.api.Test;

class MarkdownWindowTest extends WithWindow {
  @Test
  void anUntidyAnswerIsReadableAndHoldsNoControls() throws Exception {
    provider.on("synthesis", UntidyReply::wrappedPart);
    provider.on(
        "analysis",
        _ -> "Pay \u202Eback &#x202E;`\u2066now` می\u200Cخواهم\n\n```\n\u001B[2J\u202E\n```");
    openWindow();
    ask("Shard?");
    untilAnswered();

    assertThat(textOf("#answer"))
        .containsSubsequence(
            "Recommendation\nAt $5 or $20 a day, \\( L = \\lambda W \\) and $p_{99} * q_{50}$ hold.",
            "请“先备份”再迁移。",
            "drain\tlow\nswap",
            "up || down\tkept | and this",
            "W = \\{a\\} \\\\\n- b",
            "```sh\nmake deploy\n```\nNext steps\nMeasure it.")
        .doesNotContain("##", "<br>");
    showPanels();
    untilShown("Pay");
    assertThat(screen()).contains("می\u200Cخواهم").doesNotContain("\u202E", "\u2066", "\u001B");
  }

  @Test
  void theProblemIsMendedAndAFailureHoldsNoControls() throws Exception {
    provider.on(_ -> true, _ -> Act.fail(400, "Refused \u202Eflatly"));
    openWindow();
    ask("Is \\(a*b*c\\) large?");
    untilShown("Refused flatly");
    assertThat(textOf(".problem-text")).contains("\\(a*b*c\\)");
    assertThat(screen()).doesNotContain("\u202E");
  }

  @Test
  void aReferenceInNestedCodeStaysCode() throws Exception {
    provider.on(
        asked -> asked.step().equals("synthesis"),
        _ -> Act.say("Save:\n\n```md\n```js\nx = [A]\n```\n```"));
    openWindow();
    ask("Shard?");
    untilAnswered();
    assertThat(textOf("#answer")).contains("x = [A]\n");
  }
}
