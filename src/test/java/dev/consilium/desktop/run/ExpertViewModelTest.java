package dev.consilium.desktop.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.PanelRequest;
import dev.consilium.desktop.run.ExpertText.Page;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.steps.Steps;
import dev.consilium.run.CallKey;
import dev.consilium.testing.Act;
import dev.consilium.testing.Faults;
import dev.consilium.testing.Replies;
import org.junit.jupiter.api.Test;

class ExpertViewModelTest extends WithRun {
  @Test
  void aReplyThatIsMadeAgainAfterARetryReplacesTheOldText() throws Exception {
    provider.on(
        asked -> asked.is("review", "database") && asked.solution().equals("A"),
        _ -> Faults.ALL.get("overloaded"));
    amend("Before the retry.");
    PanelState before = openEnded();
    ExpertViewModel expert = new ExpertViewModel("A");
    assertThat(textOn(expert, Page.CHANGES)).contains("Before the retry.");
    assertThat(textOn(expert, Page.REVIEWS)).contains("**Lost.**");

    provider.forgetRules();
    amend("After the retry.");
    ui(() -> run.apply(new Trouble.Remedy("", "B")));
    PanelState after = untilContinued();

    CallKey amendment = before.key(1, Steps.AMENDMENT, "A", "");
    assertThat(after.replies().get(amendment))
        .as("the same key has a new reply")
        .isNotNull()
        .isNotEqualTo(before.replies().get(amendment));
    assertThat(textOn(expert, Page.CHANGES))
        .contains("After the retry.")
        .doesNotContain("Before the retry.");
    assertThat(textOn(expert, Page.REVIEWS)).contains("From Database").doesNotContain("**Lost.**");
  }

  @Test
  void thePageFollowsTheRunUnlessItIsBeingReadOrWasChosen() {
    provider.on(
        asked -> asked.is("review", "database") && asked.solution().equals("A"),
        _ -> new Act.Say("{\"summary\": \"So far so", Act.Ending.STALL));
    start();
    eventually(() -> new ExpertText(run.snapshot(), "A").draft(Page.REVIEWS).contains("So far so"));
    ExpertViewModel expert = new ExpertViewModel("A");

    assertThat(expert.update(snapshot(), true).page()).isEqualTo(Page.ANALYSIS);
    assertThat(expert.update(snapshot(), false))
        .returns(Page.REVIEWS, ExpertViewModel.Content::page)
        .returns(true, ExpertViewModel.Content::isStreaming);
    expert.choose(Page.VOTES);
    assertThat(expert.update(snapshot(), false))
        .isEqualTo(new ExpertViewModel.Content(Page.VOTES, "", false));
  }

  @Test
  void anExpertsOwnReviewCaseRatingsAndSignOffAreOnItsPages() {
    PanelState ended =
        consilium()
            .consult(PanelRequest.of("Shard?").option("Shard").option("Wait").option("Split"))
            .await();
    open(ended, null);
    ExpertViewModel expert = new ExpertViewModel("A");

    assertThat(textOn(expert, Page.REVIEWS))
        .contains("Its review of the first take", "Its case for ", Replies.CASE)
        .doesNotContain("No findings");
    assertThat(textOn(expert, Page.VOTES))
        .contains(
            "Its rating of the options",
            "**APPROVE** · Wait",
            "Its sign-off",
            "I would act on it.");
  }

  private void amend(String summary) {
    provider.on(
        "amendment",
        asked -> Replies.json(Replies.answering(Replies.reply(summary), asked, true, "Done.")));
  }

  private String textOn(ExpertViewModel expert, Page page) {
    expert.choose(page);
    return expert.update(snapshot(), false).markdown();
  }
}
