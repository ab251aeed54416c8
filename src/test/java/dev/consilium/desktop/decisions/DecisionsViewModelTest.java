package dev.consilium.desktop.decisions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.DecisionRequest;
import dev.consilium.PanelRequest;
import dev.consilium.desktop.WithUiThread;
import dev.consilium.desktop.kit.Background;
import dev.consilium.sessions.DecisionStatus;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class DecisionsViewModelTest extends WithUiThread {
  private String consult(String problem) {
    return consilium().consult(PanelRequest.of(problem).experts("essentials")).await().spec().id();
  }

  private static List<String> ids(DecisionsViewModel model) {
    return read(() -> model.listed().stream().map(each -> each.entry().id()).toList());
  }

  @Test
  void whatIsDueComesFirstAndTheListNarrowsByStatusAndWords() {
    String due = consult("About quokkas");
    String newer = consult("About wombats");
    var _ =
        consilium()
            .decisions()
            .decide(
                due,
                DecisionRequest.of(DecisionStatus.ACCEPTED)
                    .deciders("Platform team")
                    .lookAgain(Optional.of(LocalDate.EPOCH)));
    DecisionsViewModel model =
        read(() -> new DecisionsViewModel(consilium().decisions(), background));
    ui(model::refresh);
    eventually(() -> model.due().getValue() == 1);
    assertThat(ids(model)).containsExactly(due, newer);

    ui(() -> model.words.set("platform"));
    assertThat(ids(model)).containsExactly(due);
    ui(
        () -> {
          model.filter.set(DecisionsViewModel.Filter.PROPOSED);
          model.words.set("");
        });
    assertThat(ids(model)).containsExactly(newer);
  }

  @Test
  void aTickIsStoredKeepsItsPlaceAndCanBeTakenBack() {
    String run = consult("About quokkas");
    Checklist list = new Checklist(consilium().decisions(), background);
    Checklist.Item guess = new Checklist.Item(run, "Reports run on the primary");
    assertThat(list.of(consilium().decisions().get(run))).containsExactly(guess);

    tick(list, guess, true);
    assertThat(consilium().decisions().get(run).entry().gist().unchecked()).isEmpty();
    assertThat(list.of(consilium().decisions().get(run))).containsExactly(guess);
    tick(list, guess, false);
    assertThat(consilium().decisions().get(run).entry().gist().unchecked())
        .containsExactly(guess.text());

    tick(list, guess, true);
    list.forgetTicked();
    assertThat(list.of(consilium().decisions().get(run))).isEmpty();
  }

  @Test
  void aTickThatCannotBeStoredIsTakenBackWithTheReason() {
    CompletableFuture<String> notice = new CompletableFuture<>();
    Checklist list = new Checklist(consilium().decisions(), new Background(notice::complete));
    Checklist.Item gone = new Checklist.Item(consult("About quokkas"), "Sunday is free");

    tick(list, gone, true);

    assertThat(list.isTicked(gone)).isFalse();
    assertThat(notice.join()).contains("no longer rests on");
  }

  private static void tick(Checklist list, Checklist.Item item, boolean holds) {
    CompletableFuture<Void> done = new CompletableFuture<>();
    ui(() -> list.tick(item, holds, () -> done.complete(null)));
    done.join();
  }
}
