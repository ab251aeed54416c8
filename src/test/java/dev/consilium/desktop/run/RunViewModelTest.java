package dev.consilium.desktop.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.consilium.PanelRequest;
import dev.consilium.desktop.kit.Page;
import dev.consilium.desktop.run.RunHeader.State;
import dev.consilium.panel.PanelRun;
import dev.consilium.sessions.Entry;
import dev.consilium.testing.Act;
import dev.consilium.testing.Faults;
import java.util.List;
import org.junit.jupiter.api.Test;

class RunViewModelTest extends WithRun {
  @Test
  void aLiveRunCanBeSteeredAndAnotherRoundIsPricedOnceItHasEnded() {
    Runnable release = holdAfterReviews();
    PanelRun live = start();
    untilReviewed();
    assertThat(header())
        .returns(true, RunHeader::canStop)
        .returns(true, RunHeader::canAddFact)
        .returns(false, RunHeader::hasAnswer);
    assertThat(header().phases())
        .extracting(RunHeader.Phase::state)
        .startsWith(State.DONE, State.ACTIVE)
        .endsWith(State.AHEAD);

    release.run();
    live.await();
    assertThat(header()).returns(false, RunHeader::canStop).returns(false, RunHeader::canAddFact);
    assertThat(header().meter()).startsWith("round 1 of 1 · ");
    assertThat(trouble().text()).isEmpty();
    String price = consilium().runs().prices().ofRound(live.state().spec().id()).cost();
    eventually(() -> run.priced("Reconsider").getValue().equals("Reconsider · about " + price));
    assertThat(RunViewModel.passages(snapshot().run()))
        .extracting(Page.Passage::title)
        .startsWith("Problem")
        .contains("Backend's review of Database");
  }

  @Test
  void aRunThatIsMadeElsewhereCannotBeStoppedAndAdvancesOnReloading() {
    Runnable release = holdAfterReviews();
    PanelRun elsewhere = consilium().consult(PanelRequest.of("Shard?"));
    open(elsewhere.state(), null);
    assertThat(header().canStop()).isFalse();
    release.run();
    elsewhere.await();
    assertThat(header().hasAnswer()).isFalse();

    ui(run::reload);
    await().until(() -> header().hasAnswer());
  }

  @Test
  void aStoppedRunResumesWithoutRepeatingACall() throws Exception {
    provider.on(asked -> asked.step().equals("meta"), _ -> new Act.Hang());
    PanelRun live = start();
    untilReviewed();
    ui(run::stop);
    live.await();
    assertThat(trouble())
        .isEqualTo(
            new Trouble(
                "Stopped before the panel had finished.",
                false,
                List.of(new Trouble.Remedy("Resume", ""))));

    provider.forgetRules();
    applyRemedy();
    assertThat(untilContinued().status().isAnswered()).isTrue();
    assertThat(provider.asked("review")).hasSize(9);
  }

  @Test
  void aDroppedSeatIsOfferedARetry() throws Exception {
    provider.on(asked -> asked.is("analysis", "database"), _ -> Faults.ALL.get("overloaded"));
    openEnded();
    assertThat(trouble().text()).startsWith("This result is partial");
    assertThat(trouble().remedies()).containsExactly(new Trouble.Remedy("Retry Database", "B"));
    assertThat(new ExpertText(snapshot(), "B").status()).isEqualTo("Dropped");
    Trouble.Remedy retry = trouble().remedies().getFirst();
    var label = read(() -> run.label(retry));
    eventually(() -> label.getValue().startsWith("Retry Database · about $"));

    provider.forgetRules();
    applyRemedy();
    untilContinued();
    assertThat(trouble()).isEqualTo(new Trouble("", false, List.of()));
    assertThat(snapshot().run().deliberation().lastRound().score().votes()).isEqualTo(6);
    assertThat(answer().banner().detail()).endsWith("sign-off: 3 in favour · answer 2");
  }

  @Test
  void aFailureIsToldWithoutItsControlCharacters() {
    provider.on(_ -> true, _ -> Act.fail(400, "Refused \u202Eflatly"));
    openEnded();
    assertThat(trouble().failed()).isTrue();
    assertThat(trouble().text()).contains("Refused flatly");
  }

  @Test
  void aRefusedActionBecomesANotice() {
    openEnded();
    ui(() -> run.apply(new Trouble.Remedy("Resume", "")));
    await().until(() -> !notices.isEmpty());
    assertThat(notices).singleElement().asString().contains("already has its answer");
  }

  @Test
  void backlinksAreReadAgainOnReloading() {
    String id = openEnded().spec().id();
    String first = linkTo(id);
    ui(run::readBacklinks);
    eventually(() -> !run.backlinks().getValue().isEmpty());
    assertThat(updated(run.backlinks())).extracting(Entry::id).containsExactly(first);

    linkTo(id);
    ui(run::reload);
    eventually(() -> run.backlinks().getValue().size() == 2);
  }

  private String linkTo(String id) {
    return consilium().consult(PanelRequest.of("And after [[" + id + "]]?")).await().spec().id();
  }

  private void applyRemedy() {
    Trouble.Remedy remedy = trouble().remedies().getFirst();
    ui(() -> run.apply(remedy));
  }
}
