package dev.consilium.desktop.attach;

import dev.consilium.Hold;
import dev.consilium.attachments.Attachment;
import dev.consilium.attachments.Attachments;
import dev.consilium.desktop.drafts.Draft;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.kit.Background;
import dev.consilium.repository.Repositories;
import dev.consilium.run.Material;
import java.awt.image.BufferedImage;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import javafx.beans.binding.BooleanExpression;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** What would be attached to the problem being written: its draft's files, and its session's. */
public final class TrayViewModel {
  /** {@code hidden} counts those beyond {@code shown}. */
  record Contents(List<Attachment> shown, int hidden, String notes) {
    /** Whether there are enough to offer leaving them all out at once. */
    boolean areMany() {
      return shown.size() + hidden > SHOWN_AT_FIRST;
    }
  }

  private static final int SHOWN_AT_FIRST = 5;

  private final Drafts drafts;
  private final AttachmentReader reader;
  private final RepositoryViewModel repository;
  private final Runnable unwatch;
  private final ObjectProperty<Contents> contents =
      new SimpleObjectProperty<>(new Contents(List.of(), 0, ""));
  private AttachmentReader.Target target = new AttachmentReader.Target(Drafts.NEW, List.of());
  private Material inherited = Material.NONE;
  private Draft listed = Draft.EMPTY;
  private boolean expanded;

  public TrayViewModel(
      Supplier<Hold> holds, Repositories repositories, Drafts drafts, Background background) {
    this.drafts = drafts;
    reader = new AttachmentReader(holds, repositories, drafts, background);
    repository = new RepositoryViewModel(repositories, drafts, background);
    unwatch = drafts.watch(this::followDraft);
    list();
  }

  /**
   * Shows a session's draft, with the attachments and the repository that the session has already.
   */
  public void show(String session, Material ofSession) {
    inherited = ofSession;
    target = new AttachmentReader.Target(session, inherited.attachments());
    expanded = false;
    repository.show(session, inherited.repository());
    list();
  }

  /** Typing changes the draft at every key, and must not cost a listing. */
  private void followDraft() {
    if (!withoutText().equals(listed)) {
      list();
    }
  }

  private Draft withoutText() {
    return drafts.of(target.session()).withText("");
  }

  private void list() {
    listed = withoutText();
    repository.update();
    List<Attachment> all = listed.sentAfter(target.inherited());
    List<Attachment> shown =
        all.stream().limit(expanded ? Attachments.MOST_FILES : SHOWN_AT_FIRST).toList();
    contents.set(
        new Contents(
            shown, all.size() - shown.size(), String.join("\n", listed.notes(target.inherited()))));
  }

  public void add(List<Path> paths) {
    reader.read(target, paths);
  }

  /** Any folder, however small and whether or not Git knows it. */
  void useAsRepository(Path folder) {
    reader.useAsRepository(target, folder);
  }

  /** For a quick consultation or a room, which take files and no repository. */
  void attachRepositoryAsFiles() {
    repository
        .choice()
        .getValue()
        .ifPresent(
            chosen -> {
              repository.leaveOut();
              reader.readFiles(target, chosen.path());
            });
  }

  void addScreenshot(Supplier<BufferedImage> pixels) {
    reader.readScreenshot(target, pixels);
  }

  void expand() {
    expanded = true;
    list();
  }

  void leaveOut(List<Attachment> unwanted) {
    drafts.change(target.session(), draft -> draft.minus(unwanted, target.inherited()));
  }

  void leaveAllOut() {
    leaveOut(listed.sentAfter(target.inherited()));
  }

  public void dispose() {
    unwatch.run();
  }

  /** Whether {@code note} is among those under the attachments. */
  public boolean says(String note) {
    return contents.get().notes().contains(note);
  }

  public Material inherited() {
    return inherited;
  }

  public RepositoryViewModel repository() {
    return repository;
  }

  ObservableValue<Contents> contents() {
    return contents;
  }

  /** True while anything is being read. */
  public BooleanExpression busy() {
    return reader.busy();
  }

  /** A line for each file that was refused. */
  public StringProperty error() {
    return reader.error();
  }

  ObservableValue<String> progress() {
    return reader.progress();
  }

  ObservableValue<AttachmentReader.PasswordRequest> passwordRequest() {
    return reader.passwordRequest();
  }
}
