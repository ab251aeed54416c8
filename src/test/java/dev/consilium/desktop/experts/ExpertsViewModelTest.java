package dev.consilium.desktop.experts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.desktop.WithUiThread;
import dev.consilium.experts.Expert;
import dev.consilium.experts.ExpertLibrary;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ExpertsViewModelTest extends WithUiThread {
  private static final Edited BACKEND = new Edited(Edited.Kind.EXPERT, "backend_expert");

  private final Map<String, Runnable> undos = new ConcurrentHashMap<>();
  private ExpertLibrary library;
  private ExpertsViewModel model;

  @BeforeEach
  void start() {
    library = consilium().experts();
    open();
  }

  private void open() {
    ExpertsViewModel.Stored stored = ExpertsViewModel.Stored.read(library);
    model = read(() -> new ExpertsViewModel(stored, library, drafts(), background));
  }

  private ExpertViewModel expert() {
    return (ExpertViewModel) model.editor.get();
  }

  private SetViewModel set() {
    return (SetViewModel) model.editor.get();
  }

  private void include(String id) {
    set().members.stream()
        .filter(member -> member.expert().id().equals(id))
        .forEach(member -> member.included().set(true));
  }

  /** Waits until the library has been written and read again. */
  private void change(Runnable action) {
    ExpertsViewModel.Stored before = read(model.stored::get);
    ui(action);
    eventually(() -> !before.equals(model.stored.get()));
  }

  private void delete() {
    change(() -> model.delete(undos::put));
  }

  private void savePayments() {
    change(
        () -> {
          model.newExpert();
          expert().title.set(" Payments ");
          expert().tags.set("chargeback, , settlement");
          expert().brief.set("Check the ledger.");
          model.save();
        });
  }

  @Test
  void aNewExpertIsSavedUnderAnIdOfItsOwnAndStaysOpen() {
    savePayments();
    savePayments();

    Expert saved = library.catalog().find("payments_2").orElseThrow();
    assertThat(saved.label()).isEqualTo("Payments");
    assertThat(saved.tags()).containsExactly("chargeback", "settlement");
    assertThat(saved.domain()).isEqualTo("chargeback, settlement");
    assertThat(expert().edited.id()).isEqualTo("payments_2");
    assertThat(expert().isOwn()).isTrue();
    assertThat(Edited.latest(drafts())).isEmpty();
  }

  @Test
  void aRefusedSaveSaysWhyAndTheTextOutlivesARestart() {
    ui(
        () -> {
          model.newExpert();
          expert().brief.set("A brief\n\nwith no title");
          model.save();
        });
    eventually(() -> expert().problem.get().contains("needs a title"));
    closeDrafts();
    start();

    assertThat(expert().isSaved()).isFalse();
    assertThat(expert().brief.get()).isEqualTo("A brief\n\nwith no title");
  }

  @Test
  void whatIsTypedDuringASaveStays() {
    change(
        () -> {
          model.edit(BACKEND);
          expert().brief.set("Saved");
          model.save();
          expert().brief.set("Saved, and more");
        });

    assertThat(library.catalog().find("backend").orElseThrow().brief())
        .isEqualToIgnoringNewLines("Saved");
    assertThat(expert().brief.get()).isEqualTo("Saved, and more");
  }

  @Test
  void aChangedBuiltInExpertCanBeReset() {
    ui(() -> model.edit(BACKEND));
    String original = expert().brief.get();
    assertThat(expert().isOwn()).isFalse();
    change(
        () -> {
          expert().brief.set("Mine");
          model.save();
        });
    assertThat(expert().isOwn()).isTrue();
    assertThat(expert().isBuiltIn()).isTrue();

    delete();
    assertThat(expert().edited).isEqualTo(BACKEND);
    assertThat(expert().brief.get()).isEqualTo(original);
  }

  @Test
  void aDeletedExpertComesBackOnUndo() {
    savePayments();
    Expert saved = library.catalog().find("payments").orElseThrow();
    delete();
    assertThat(library.catalog().find("payments")).isEmpty();
    assertThat(expert().edited.id()).isEqualTo(model.catalog().experts().getFirst().id());

    change(undos.get("Payments"));
    assertThat(model.catalog().experts()).contains(saved);
  }

  @Test
  void duplicatingAgainGoesBackToTheCopyThatWasBegun() {
    ui(() -> model.edit(BACKEND));
    String brief = expert().brief.get();
    ui(model::duplicate);
    assertThat(expert().title.get()).endsWith(" copy");
    change(
        () -> {
          expert().title.set("Queues");
          model.edit(BACKEND);
          model.duplicate();
          model.save();
        });

    Expert copy = library.catalog().find("queues").orElseThrow();
    assertThat(copy.brief()).isEqualTo(brief);
    assertThat(copy.icon()).isEqualTo(library.catalog().find("backend").orElseThrow().icon());
  }

  @Test
  void aSetIsSavedCopiedDeletedAndBroughtBack() {
    ui(
        () -> {
          model.newSet();
          set().name.set("Big Money");
          include("database_expert");
          model.save();
        });
    eventually(() -> set().problem.get().contains("2 to 10 experts"));
    open();
    change(
        () -> {
          include("backend_expert");
          model.save();
        });
    List<Expert> members = library.catalog().sets().get("big_money");
    assertThat(members)
        .extracting(Expert::id)
        .containsExactlyInAnyOrder("database_expert", "backend_expert");

    ui(model::duplicate);
    change(model::save);
    delete();
    assertThat(library.catalog().sets())
        .containsKey("big_money")
        .doesNotContainKey("big_money_copy");
    change(undos.get("Big money copy"));
    assertThat(model.catalog().sets()).containsEntry("big_money_copy", members);
  }

  @Test
  void aBuiltInSetHasNothingToDelete() {
    ui(() -> model.edit(new Edited(Edited.Kind.SET, "full_stack")));

    assertThat(set().isSaved()).isTrue();
    assertThat(set().isOwn()).isFalse();
  }
}
