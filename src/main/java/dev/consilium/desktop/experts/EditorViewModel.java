package dev.consilium.desktop.experts;

import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.kit.Unsaved;
import dev.consilium.experts.ExpertLibrary;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/**
 * One expert or set as it is being edited. Its methods read no file: they return the work that
 * does.
 */
abstract sealed class EditorViewModel permits ExpertViewModel, SetViewModel {
  /** How to take something out of the library, and how to put it back. */
  record Deletion(String name, Consumer<ExpertLibrary> delete, Consumer<ExpertLibrary> restore) {}

  /** The form that a copy opens in, and what it starts with by field. */
  record Copy(Edited edited, Map<String, String> fields) {}

  final Edited edited;
  final Unsaved unsaved;
  final StringProperty problem = new SimpleStringProperty("");

  EditorViewModel(Edited edited, Drafts drafts) {
    this.edited = edited;
    unsaved = new Unsaved(drafts, edited.form());
  }

  /** Whether it is in the library, so that it can be copied. */
  abstract boolean isSaved();

  /** Whether the user's own files have it, so that there is something to delete. */
  abstract boolean isOwn();

  /** Whether deleting it brings back a built-in one. */
  abstract boolean isBuiltIn();

  /** Writes it as it is now, and says where it then is. */
  abstract Function<ExpertLibrary, Edited> saving();

  abstract Copy copy();

  abstract Deletion deletion();
}
