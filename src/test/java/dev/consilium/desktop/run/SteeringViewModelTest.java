package dev.consilium.desktop.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.panel.Finding;
import dev.consilium.panel.Notes;
import dev.consilium.panel.PanelRun;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.steps.Gists;
import dev.consilium.panel.steps.Steps;
import dev.consilium.testing.Act;
import dev.consilium.testing.Replies;
import java.util.List;
import org.junit.jupiter.api.Test;

class SteeringViewModelTest extends WithRun {
  private static final String ASSUMPTION = "No downtime is allowed";

  @Test
  void aFactAddedDuringTheRunReachesEveryLaterCallAndTheReport() throws Exception {
    Runnable release = holdAfterReviews();
    PanelRun live = start();
    untilReviewed();
    int before = provider.asked().size();
    ui(steering::addFact);
    answerPrompt("The budget is zero");
    eventually(() -> notices.stream().anyMatch(notice -> notice.startsWith("Added.")));
    release.run();
    live.await();

    assertThat(provider.asked().stream().skip(before))
        .hasSize(17)
        .allMatch(asked -> asked.task().contains("<fact>The budget is zero</fact>"));
    assertThat(command("export", "Shard?").out())
        .containsSubsequence("Facts that you added", "The budget is zero");
    ui(steering::anotherRound);
    assertThat(prompts.take().text().get()).as("a fact that was used is not kept").isEmpty();
  }

  @Test
  void aFactThatCameTooLateIsAskedAgainAndKeptForAnotherRound() throws Exception {
    start().await();
    ui(steering::addFact);
    answerPrompt("The budget is zero");

    assertThat(prompts.take().text().get()).isEqualTo("The budget is zero");
    assertThat(notices).singleElement().asString().contains("The run has ended");
    ui(steering::anotherRound);
    assertThat(prompts.take().text().get()).isEqualTo("The budget is zero");
  }

  @Test
  void aDismissalChangesTheAnswerAndReachesAnotherRound() throws Exception {
    provider.times(
        1,
        asked -> asked.step().equals("vote"),
        asked -> Act.say(Replies.vote(asked, "OBJECT", "It locks the table.")));
    PanelState ended = start().await();
    Finding objection = ended.findings().objections().getFirst();
    assertThat(Detail.of(ended, objection).dismissible()).containsExactly(objection);
    assertThat(answer().banner().tone()).isEqualTo(Banner.Tone.DIVIDED);

    ui(() -> steering.dismiss(objection));
    answerPrompt("The table is tiny");
    eventually(() -> run.snapshot().run().openObjections() == 0);
    assertThat(answer().banner())
        .returns("Consensus · approval 83% · sign-off: 3 in favour", Banner::detail)
        .returns(Banner.Tone.DECIDED, Banner::tone);
    assertThat(
            new References(snapshot().run())
                .detail("run:" + objection.id())
                .orElseThrow()
                .dismissible())
        .isEmpty();

    ui(steering::anotherRound);
    answerPrompt("");
    untilContinued();
    assertThat(header().meter()).startsWith("round 2 of 2");
    assertThat(answer().banner().detail()).startsWith("The answer did not change");
    assertThat(provider.asked("vote"))
        .hasSize(12)
        .last()
        .matches(asked -> asked.task().contains("The table is tiny"));
  }

  @Test
  void aCorrectionReachesTheNextPromptsWithoutNewAnalyses() throws Exception {
    openEnded();
    int before = provider.asked().size();
    provider.on(
        asked -> asked.step().equals("synthesis"),
        _ -> Act.say("Rename it in place.\n\n1. Set the lock timeout."));
    SteeringViewModel.Correction correction = read(() -> steering.correction(ASSUMPTION));
    assertThat(correction.hasNothingToSend().getValue()).isTrue();
    ui(() -> correction.text().set("Sunday is free"));
    assertThat(correction.hasNothingToSend().getValue()).isFalse();
    ui(correction.send());
    untilContinued();

    assertThat(provider.asked().stream().skip(before))
        .isNotEmpty()
        .allMatch(
            asked ->
                asked
                    .task()
                    .contains("\"No downtime is allowed\" is wrong. In fact: Sunday is free"))
        .noneMatch(asked -> asked.step().equals("analysis"));
    assertThat(answer().banner().detail()).doesNotContain("did not change");
    assertThat(words(answer(Aspect.CHANGES)))
        .containsSubsequence(
            "you corrected an assumption",
            "Ship it in two releases. => Rename it in place.",
            "Review made");
    assertThat(read(() -> steering.correction(ASSUMPTION).isBegun())).isFalse();
  }

  @Test
  void aGuessThatWasCheckedNoLongerCountsAsGuessed() {
    PanelState ended = openEnded();
    String guess = Gists.unchecked(ended).getFirst().text();
    String before = Aspect.ASSUMPTIONS.hint(ended);

    ui(() -> steering.check(guess, true, _ -> {}));
    eventually(
        () -> Aspect.ASSUMPTIONS.hint(run.snapshot().run()).equals("Every guess is checked"));
    assertThat(consilium().decisions().get(ended.spec().id()).entry().gist().unchecked()).isEmpty();

    ui(() -> steering.check(guess, false, _ -> {}));
    eventually(() -> Aspect.ASSUMPTIONS.hint(run.snapshot().run()).equals(before));
  }

  @Test
  void aBegunCorrectionOutlivesItsPageAndItsAssumption() {
    PanelState ended = openEnded();
    ui(() -> steering.correction(ASSUMPTION).text().set("Sunday is free"));
    open(ended, null);

    List<Notes.Assumption> present = Steps.NOTES.of(ended).assumptions();
    assertThat(read(() -> steering.correctionsOutside(present))).isEmpty();
    assertThat(read(() -> steering.correctionsOutside(List.of())))
        .extracting(begun -> begun.text().get())
        .containsExactly("Sunday is free");
  }
}
