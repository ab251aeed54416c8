package dev.consilium.desktop.experts;

import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.kit.Background;
import dev.consilium.experts.Expert;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.experts.ExpertLibrary;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** The experts and sets, the one that is being edited, and the changes to the library. */
final class ExpertsViewModel {
  /** The library as it was last read. {@code own} are the experts that the user has a file for. */
  record Stored(ExpertCatalog catalog, List<Expert> own) {
    /** Not for the UI thread. */
    static Stored read(ExpertLibrary library) {
      ExpertCatalog catalog = library.catalog();
      return new Stored(catalog, catalog.experts().stream().filter(library::isOwn).toList());
    }
  }

  private record Changed(Edited next, Stored stored) {}

  final ObjectProperty<Stored> stored = new SimpleObjectProperty<>();
  final ObjectProperty<EditorViewModel> editor = new SimpleObjectProperty<>();

  private final ExpertLibrary library;
  private final Drafts drafts;
  private final Background background;

  /** Starts on whatever was last typed into and not saved. */
  ExpertsViewModel(Stored stored, ExpertLibrary library, Drafts drafts, Background background) {
    this.library = library;
    this.drafts = drafts;
    this.background = background;
    show(stored, Edited.latest(drafts));
  }

  ExpertCatalog catalog() {
    return stored.get().catalog();
  }

  private void show(Stored now, Optional<Edited> wanted) {
    stored.set(now);
    edit(
        wanted
            .filter(edited -> isListed(edited) || hasText(edited))
            .orElse(new Edited(Edited.Kind.EXPERT, catalog().experts().getFirst().id())));
  }

  private boolean isListed(Edited edited) {
    return switch (edited.kind()) {
      case EXPERT -> catalog().experts().stream().anyMatch(each -> each.id().equals(edited.id()));
      case SET -> catalog().sets().containsKey(edited.id());
      case EXPERT_COPY, SET_COPY -> false;
    };
  }

  private boolean hasText(Edited edited) {
    return !drafts.form(edited.form()).isEmpty();
  }

  void edit(Edited edited) {
    Optional<Expert> expert = catalog().find(edited.id()).filter(_ -> !edited.id().isEmpty());
    Expert blank =
        new Expert("", "", "", "", List.of(), expert.map(Expert::icon).orElse("user"), 0, null, "");
    boolean isOwn = expert.filter(stored.get().own()::contains).isPresent();
    editor.set(
        switch (edited.kind()) {
          case EXPERT -> new ExpertViewModel(edited, expert.orElse(blank), isOwn, drafts);
          case EXPERT_COPY -> new ExpertViewModel(edited, blank, false, drafts);
          case SET -> new SetViewModel(edited, edited.id(), catalog(), drafts);
          case SET_COPY -> new SetViewModel(edited, "", catalog(), drafts);
        });
  }

  void newExpert() {
    edit(new Edited(Edited.Kind.EXPERT, ""));
  }

  void newSet() {
    edit(new Edited(Edited.Kind.SET, ""));
  }

  /** Begins a copy of what is being edited, or goes back to the one that was begun before. */
  void duplicate() {
    EditorViewModel.Copy copy = editor.get().copy();
    if (!hasText(copy.edited())) {
      drafts.changeForm(copy.edited().form(), typed -> typed.putAll(copy.fields()));
    }
    edit(copy.edited());
  }

  void save() {
    change(editor.get().saving(), () -> {});
  }

  /** Once it has gone, {@code offerUndo} is given its name and the action that brings it back. */
  void delete(BiConsumer<String, Runnable> offerUndo) {
    Edited edited = editor.get().edited;
    EditorViewModel.Deletion deletion = editor.get().deletion();
    change(
        files -> {
          deletion.delete().accept(files);
          return edited;
        },
        () -> offerUndo.accept(deletion.name(), () -> restore(deletion)));
  }

  private void restore(EditorViewModel.Deletion deletion) {
    background.fetch(
        () -> {
          deletion.restore().accept(library);
          return Stored.read(library);
        },
        now -> show(now, Optional.empty()));
  }

  /**
   * Writes to the library and shows what {@code write} names, or tells the editor why it could not.
   */
  private void change(Function<ExpertLibrary, Edited> write, Runnable done) {
    EditorViewModel from = editor.get();
    Runnable used = from.unsaved.onceUsed();
    background.fetch(
        () -> new Changed(write.apply(library), Stored.read(library)),
        changed -> {
          used.run();
          show(changed.stored(), Optional.of(changed.next()));
          done.run();
        },
        from.problem::set);
  }
}
