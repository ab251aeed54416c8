package dev.consilium.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.testing.Act;
import org.junit.jupiter.api.Test;

class ControlsWindowTest extends WithWindow {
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
