package dev.consilium.desktop.settings;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Unsaved;
import dev.consilium.repository.StandingContext;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.nio.file.Path;
import java.util.Optional;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** One file of standing context while it is edited. */
final class ContextViewModel {
  /** {@code problem} says why the file could not be read, and is otherwise empty. */
  record Stored(StandingContext files, Path file, String text, String problem) {
    /** Not for the UI thread. */
    static Stored read(StandingContext files, Path file) {
      try {
        return new Stored(files, file, files.read(file), "");
      } catch (InputException e) {
        return new Stored(files, file, "", String.valueOf(e.getMessage()));
      }
    }
  }

  final StringProperty text;
  final ObservableValue<Feedback> status;

  private final Stored stored;

  ContextViewModel(Stored stored, Unsaved unsaved) {
    this.stored = stored;
    text = new SimpleStringProperty(stored.text());
    unsaved.keepText("context", text);
    status = text.map(this::statusOf);
  }

  /** What could not be read must not be written over. */
  boolean isEditable() {
    return stored.problem().isEmpty();
  }

  private Feedback statusOf(String typed) {
    if (!isEditable()) {
      return Feedback.failure(stored.problem());
    }
    int over = typed.strip().length() - StandingContext.LONGEST;
    return over > 0
        ? Feedback.failure(Messages.get("context.tooLong", Words.count(over, "character")))
        : Feedback.note(Messages.get("context.file", stored.file()));
  }

  /** Why what is typed cannot be saved, if it cannot. */
  Optional<String> refusal() {
    return Optional.of(status.getValue())
        .filter(now -> isEditable() && now.tone() == Feedback.Tone.ERROR)
        .map(Feedback::text);
  }

  /**
   * Takes the text now, and writes it when it is run, off the UI thread. An unchanged file is left
   * alone.
   */
  Runnable writing() {
    String typed = text.get().strip();
    return !isEditable() || typed.equals(stored.text())
        ? () -> {}
        : () -> stored.files().save(stored.file(), typed);
  }
}
