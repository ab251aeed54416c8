package dev.consilium.desktop.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.ResumeOptions;
import dev.consilium.desktop.run.AnswerViewModel.Aspect;
import dev.consilium.panel.PanelRun;
import dev.consilium.panel.PanelState;
import dev.consilium.testing.Act;
import dev.consilium.testing.Asked;
import dev.consilium.testing.Faults;
import dev.consilium.testing.Replies;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

class AnswerViewModelTest extends WithRun {
  @Test
  void theAdviceIsCalmAndOnlyAspectsWithSomethingToSayAreOffered() {
    openEnded();
    assertThat(answer(Aspect.ADVICE).markdown())
        .contains("Set the lock timeout.")
        .doesNotContain("On caution.", "Reports run on the primary");
    assertThat(answer(Aspect.ADVICE).offered())
        .containsExactly(
            Aspect.ADVICE,
            Aspect.ASSUMPTIONS,
            Aspect.REASONING,
            Aspect.MOVEMENT,
            Aspect.COMPARISON);
    assertThat(answer(Aspect.MOVEMENT).markdown())
        .contains("Every expert was the same model", "Add the column", "My position stands.");
    assertThat(AnswerViewModel.forCopying(snapshot()))
        .contains("Set the lock timeout.", "On caution.");
  }

  @Test
  void claimsLeadToTheirFindingsAndTheReasoningNamesThoseLeftOut() {
    provider.on("review", _ -> Replies.review("major", "The rollback is not rehearsed."));
    provider.on(asked -> asked.part() == 1, _ -> Act.say("Ship it [F2]."));
    References references = new References(openEnded());

    assertThat(references.linked("So [F2], not [F99] or `[A]`."))
        .isEqualTo("So \\[[F2](run:F2)\\], not \\[F99\\] or `[A]`.");
    assertThat(references.detail("run:F2").orElseThrow().markdown())
        .contains("The rollback is not rehearsed.");
    assertThat(references.detail("run:A").orElseThrow().markdown()).contains("Add the column");
    assertThat(references.detail("F2")).isEmpty();
    assertThat(StringUtils.substringAfter(answer(Aspect.REASONING).markdown(), "does not mention"))
        .contains("[F1]")
        .doesNotContain("[F2]");
  }

  @Test
  void theEarlierAnswerStandsWhenANewerOneIsNotFinished() {
    String id = openEnded().spec().id();
    provider.on(_ -> true, _ -> new Act.Hang());
    PanelRun again = consilium().runs().anotherRound(id, "", ResumeOptions.AS_BEFORE);
    open(again.state(), again);
    assertThat(header().hasAnswer()).isFalse();
    again.stop();
    again.await();

    AnswerViewModel.Content earlier = answer(Aspect.REASONING);
    assertThat(earlier.banner().canGoFurther()).isFalse();
    assertThat(earlier.offered()).isEmpty();
    assertThat(AnswerViewModel.forCopying(snapshot()))
        .startsWith("# Earlier answer · Consensus")
        .contains("Ship it in two releases.");
  }

  @Test
  void aLostPlainCallSaysWhyAndTheNextIsShownBesideThePanel() throws Exception {
    openEnded();
    provider.on(asked -> asked.step().equals("single"), _ -> Faults.ALL.get("overloaded"));
    ui(run::compare);
    String why = untilContinued().lost().values().iterator().next();
    assertThat(Comparison.of(snapshot())).isEqualTo(new Comparison(why, true, null));

    provider.on("single", _ -> "Just shard it.");
    ui(run::compare);
    PanelState compared = untilContinued();
    Comparison.Columns columns = Comparison.of(snapshot()).columns();
    assertThat(columns.singleTitle()).startsWith("Alone · 3 words · 1 call");
    assertThat(columns.single()).contains("Just shard it.");
    assertThat(columns.panel()).contains("Ship it in two releases.");
    assertThat(provider.asked("single")).extracting(Asked::model).containsOnly("claude-sonnet-5-6");
    assertThat(new AnswerViewModel(compared, true).aspect().getValue())
        .isEqualTo(Aspect.COMPARISON);
  }
}
