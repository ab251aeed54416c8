package dev.consilium.desktop.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.ResumeOptions;
import dev.consilium.desktop.run.AnswerViewModel.Content;
import dev.consilium.panel.PanelRun;
import dev.consilium.testing.Act;
import dev.consilium.testing.Faults;
import dev.consilium.testing.Replies;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AnswerViewModelTest extends WithRun {
  @Test
  void theDecisionLeadsAndOnlyAspectsWithSomethingToSayAreOffered() {
    openEnded();
    Content advice = answer();
    assertThat(advice.banner())
        .isEqualTo(
            new Banner(
                Banner.Tone.DECIDED,
                Replies.DECISION,
                "Consensus · approval 100% · sign-off: 3 in favour"));
    assertThat(words(advice))
        .containsSubsequence(
            "Set the lock timeout.", "The best case for another course", Replies.CASE)
        .doesNotContain("On caution.", "Reports run on the primary");
    assertThat(offered()).containsExactly(Aspect.CHANGES, Aspect.ASSUMPTIONS, Aspect.REASONING);
    assertThat(words(answer(Aspect.REASONING)))
        .contains(
            "On caution.",
            "Every expert was the same model",
            "Add the column",
            "My position stands.");
    assertThat(new AnswerViewModel(snapshot()).forCopying(snapshot()))
        .contains(Replies.DECISION, "Set the lock timeout.");
  }

  @Test
  void claimsLeadToTheirFindings() {
    References references = new References(openEnded());

    assertThat(references.linked("So [F2], not [F99] or `[A]`."))
        .isEqualTo("So \\[[F2](run:F2)\\], not \\[F99\\] or `[A]`.");
    assertThat(references.detail("run:F2").orElseThrow().markdown())
        .contains("The rollback is not rehearsed.");
    assertThat(references.detail("run:A").orElseThrow().markdown()).contains("Add the column");
    assertThat(references.detail("F2")).isEmpty();
  }

  @Test
  void theAnswerTakesTheFirstTakesPlaceOnlyIfThatIsNotBeingRead() {
    String edited = Replies.FIRST_TAKE.replace("one release", "two releases");
    provider.on("synthesis", _ -> edited);
    Runnable release = holdAfterReviews();
    PanelRun live = start();
    untilReviewed();
    AnswerViewModel reader = new AnswerViewModel(snapshot());
    AnswerViewModel absent = new AnswerViewModel(snapshot());
    Content during = reader.update(snapshot(), true);
    assertThat(words(during)).isEqualTo(Replies.FIRST_TAKE);
    assertThat(during.waiting()).isEmpty();
    assertThat(during.banner())
        .isEqualTo(
            new Banner(
                Banner.Tone.UNREVIEWED,
                "First take · not yet reviewed",
                "The experts are checking it: 3 findings so far."));
    assertThat(reader.forCopying(snapshot()))
        .isEqualTo("# First take · not yet reviewed\n\n" + Replies.FIRST_TAKE);

    release.run();
    live.await();
    Content after = reader.update(snapshot(), true);
    assertThat(after.pieces()).isEqualTo(during.pieces());
    assertThat(after.waiting())
        .contains(
            new Banner(
                Banner.Tone.READY, "The reviewed answer is ready", "1 change to this first take"));
    assertThat(reader.update(snapshot(), false).isProvisional()).as("nor later").isTrue();
    assertThat(words(absent.update(snapshot(), false))).startsWith(edited);
  }

  @Test
  void aLostEditLeavesTheFirstTakeWithTheFindingsAgainstIt() throws Exception {
    provider.on(asked -> asked.step().equals("synthesis"), _ -> Faults.ALL.get("overloaded"));
    openEnded();
    Content left = answer();
    assertThat(left.banner().headline()).isEqualTo("First take · unreviewed");
    assertThat(left.banner().detail()).contains("3 findings");
    assertThat(words(left))
        .containsSubsequence(
            Replies.FIRST_TAKE,
            "Findings against the first take",
            "The rollback is not rehearsed.");

    provider.forgetRules();
    Trouble.Remedy resume = trouble().remedies().getFirst();
    ui(() -> run.apply(resume));
    untilContinued();
    assertThat(answer().banner().headline()).isEqualTo(Replies.DECISION);
    assertThat(provider.asked("draft")).hasSize(1);
  }

  @Test
  void anEditThatWasNotSignedOffSaysSo() {
    provider.on(asked -> asked.step().equals("signoff"), _ -> new Act.Hang());
    PanelRun live = start();
    eventually(() -> run.snapshot().run().deliberation().answer().isPresent());
    assertThat(words(answer())).isEqualTo(Replies.FIRST_TAKE);
    live.stop();
    live.await();

    assertThat(answer().banner().headline()).isEqualTo("Answer, not signed off");
    assertThat(words(answer())).contains(Replies.ANSWER);
  }

  @Test
  void aFirstTakeThatIsCutOffStaysAndIsMarked() {
    provider.on(
        asked -> asked.step().equals("draft"),
        _ -> new Act.Say("Ship it, but first", Act.Ending.STALL));
    PanelRun live = start();
    AnswerViewModel answer = new AnswerViewModel(snapshot());
    eventually(() -> words(answer.update(run.snapshot(), true)).equals("Ship it, but first"));
    live.stop();
    live.await();

    Content left = answer.update(snapshot(), true);
    assertThat(words(left)).isEqualTo("Ship it, but first");
    assertThat(left.banner().headline()).isEqualTo("Unfinished text · not reviewed");
  }

  @Test
  void withNoFirstTakeThereAreNoChangesToShow() {
    provider.on(asked -> asked.step().equals("draft"), _ -> Faults.ALL.get("overloaded"));
    openEnded();
    assertThat(offered()).contains(Aspect.REASONING).doesNotContain(Aspect.CHANGES);
    assertThat(words(answer())).containsSubsequence("first take was lost", Replies.ANSWER);
  }

  @Test
  void objectionsStandAboveTheAnswerUnlessItTakesAnotherCourse() {
    Map<String, String> objections =
        Map.of("A", "It locks the table.", "B", "It doubles the bill.");
    provider.on(
        asked -> asked.is("vote", "infra") && objections.containsKey(asked.solution()),
        asked -> Act.say(Replies.vote(asked, "OBJECT", objections.get(asked.solution()))));
    provider.on(
        asked -> asked.is("signoff", "database"),
        _ ->
            Act.say(
                Replies.json(
                    Replies.reply("Not my way.")
                        .put("verdict", "CONCERNS")
                        .put("same_course", false))));
    openEnded();
    AnswerViewModel answer = new AnswerViewModel(snapshot());
    Content folded = answer.update(snapshot(), false);
    assertThat(folded.banner().tone()).isEqualTo(Banner.Tone.DIVIDED);
    assertThat(words(folded))
        .containsSubsequence(
            "It locks the table.",
            Replies.ANSWER,
            "1 objection to a course that the answer does not take")
        .doesNotContain("It doubles the bill.");

    answer.follow("fold:aside");
    assertThat(words(answer.update(snapshot(), false)))
        .containsSubsequence(Replies.ANSWER, "It doubles the bill.");
  }

  @Test
  void theEarlierAnswerStandsUntilANewerOneIsFinished() {
    String id = openEnded().spec().id();
    provider.on(_ -> true, _ -> new Act.Hang());
    PanelRun again = consilium().runs().anotherRound(id, "", ResumeOptions.AS_BEFORE);
    open(again.state(), again);
    assertThat(answer().banner().headline()).isEqualTo("Earlier answer · the panel is revising it");
    again.stop();
    again.await();

    assertThat(answer().isProvisional()).isTrue();
    assertThat(new AnswerViewModel(snapshot()).forCopying(snapshot()))
        .startsWith("# Earlier answer · the newer one is not finished")
        .contains("Ship it in two releases.");
  }
}
