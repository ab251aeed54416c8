package dev.consilium.desktop.attach;

import dev.consilium.Hold;
import dev.consilium.attachments.Attachment;
import dev.consilium.attachments.Attachments;
import dev.consilium.attachments.Intake;
import dev.consilium.attachments.PasswordNeeded;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.drafts.RepositoryChoice;
import dev.consilium.desktop.kit.Background;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.guard.Guard;
import dev.consilium.repository.Repositories;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.beans.binding.BooleanExpression;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javax.imageio.ImageIO;
import org.apache.commons.lang3.function.FailableFunction;

/** Reads files off the UI thread into a draft, and says which it could not. */
final class AttachmentReader {
  /** The draft that something was attached to, which may be out of view once it has been read. */
  record Target(String session, List<Attachment> inherited) {}

  /** A question for the user, and where its answer goes. */
  record PasswordRequest(String title, Consumer<String> answer) {}

  private final Supplier<Hold> holds;
  private final Repositories repositories;
  private final Drafts drafts;
  private final Background background;
  private final List<String> refusals = new ArrayList<>();
  private final IntegerProperty jobs = new SimpleIntegerProperty();
  private final BooleanExpression busy = jobs.greaterThan(0);
  private final StringProperty progress = new SimpleStringProperty("");
  private final StringProperty error = new SimpleStringProperty("");
  private final ObjectProperty<PasswordRequest> passwordRequest = new SimpleObjectProperty<>();

  AttachmentReader(
      Supplier<Hold> holds, Repositories repositories, Drafts drafts, Background background) {
    this.holds = holds;
    this.repositories = repositories;
    this.drafts = drafts;
    this.background = background;
  }

  /**
   * One bad file does not keep the others out. A work tree or a large folder becomes the
   * repository.
   */
  void read(Target into, List<Path> paths) {
    forgetRefusals();
    for (Path path : paths) {
      progress.set(Messages.get("attach.reading", Objects.toString(path.getFileName(), "")));
      jobs.set(jobs.get() + 1);
      background.fetch(
          () -> Guard.isWorkTree(path) || repositories.isLarge(path),
          isRepository -> {
            if (isRepository) {
              useAsRepository(into, path);
            } else {
              read(into, path, "");
            }
            jobs.set(jobs.get() - 1);
          },
          message -> {
            jobs.set(jobs.get() - 1);
            refuse(message);
          });
    }
  }

  /** Attaches a folder's files, even if it is a work tree. */
  void readFiles(Target into, Path folder) {
    forgetRefusals();
    read(into, folder, "");
  }

  /** The same folder again keeps the change that was chosen in it. */
  void useAsRepository(Target into, Path folder) {
    RepositoryChoice next =
        new RepositoryChoice(folder.toAbsolutePath().normalize().toString(), null);
    Optional<RepositoryChoice> before = drafts.of(into.session()).ownRepository();
    if (before.filter(old -> old.folder().equals(next.folder())).isEmpty()) {
      drafts.change(into.session(), draft -> draft.withRepository(next));
      before.ifPresent(
          old ->
              background
                  .notices()
                  .accept(Messages.get("repository.replaced", next.name(), old.name())));
    }
  }

  private void forgetRefusals() {
    refusals.clear();
    showRefusals();
  }

  /** {@code pixels} is called off the UI thread. */
  void readScreenshot(Target into, Supplier<BufferedImage> pixels) {
    String name =
        "screenshot-"
            + DateTimeFormatter.ofPattern("HHmmss").format(LocalTime.now(ZoneId.systemDefault()))
            + ".png";
    take(
        into,
        store -> {
          ByteArrayOutputStream png = new ByteArrayOutputStream();
          ImageIO.write(pixels.get(), "png", png);
          return store.read(name, png.toByteArray(), "");
        });
  }

  private void read(Target into, Path path, String password) {
    take(
        into,
        store -> {
          try {
            return store.read(
                List.of(path),
                password,
                name ->
                    Platform.runLater(() -> progress.set(Messages.get("attach.reading", name))));
          } catch (PasswordNeeded locked) {
            Platform.runLater(() -> askPassword(into, path, locked.name(), !password.isEmpty()));
            return new Intake(List.of(), List.of());
          }
        });
  }

  /**
   * The file is named as refused until it opens, so a prompt that is cancelled or displaced loses
   * nothing silently.
   */
  private void askPassword(Target into, Path path, String name, boolean again) {
    String refusal = Messages.get("attach.locked", name);
    refuse(refusal);
    passwordRequest.set(
        new PasswordRequest(
            again
                ? Messages.get("attach.wrongPassword", name)
                : Messages.get("attach.password", name),
            typed -> {
              refusals.remove(refusal);
              showRefusals();
              read(into, path, typed);
            }));
  }

  private void refuse(String message) {
    refusals.add(message);
    showRefusals();
  }

  private void showRefusals() {
    error.set(String.join("\n", refusals));
  }

  private void take(Target into, FailableFunction<Attachments, Intake, IOException> work) {
    Hold hold = holds.get();
    jobs.set(jobs.get() + 1);
    background.fetch(
        () -> work.apply(hold.attachments()),
        intake -> {
          drafts.change(into.session(), draft -> draft.plus(intake, into.inherited()), hold);
          jobs.set(jobs.get() - 1);
        },
        message -> {
          background.perform(hold::close, () -> {});
          jobs.set(jobs.get() - 1);
          refuse(message);
        });
  }

  BooleanExpression busy() {
    return busy;
  }

  ObservableValue<String> progress() {
    return progress;
  }

  StringProperty error() {
    return error;
  }

  /** The latest one; null until a locked file is met. */
  ObservableValue<PasswordRequest> passwordRequest() {
    return passwordRequest;
  }
}
