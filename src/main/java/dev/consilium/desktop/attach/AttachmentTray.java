package dev.consilium.desktop.attach;

import dev.consilium.Hold;
import dev.consilium.attachments.Attachment;
import dev.consilium.attachments.Attachments;
import dev.consilium.attachments.Intake;
import dev.consilium.attachments.PasswordNeeded;
import dev.consilium.desktop.drafts.Draft;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.kit.Desk;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javafx.application.Platform;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.PasswordField;
import javafx.scene.control.ProgressIndicator;
import javafx.scene.control.ScrollPane;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.input.Clipboard;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javax.imageio.ImageIO;
import org.apache.commons.lang3.function.FailableFunction;

/** The attachments of the problem being written. Files are read off the UI thread. */
public final class AttachmentTray extends VBox {
  /** The draft that something was attached to, which may be out of view once it has been read. */
  private record Target(String session, List<Attachment> inherited) {}

  private static final int CHIPS_AT_FIRST = 5;

  private final Desk desk;
  private final Consumer<String> onError;
  private final FlowPane chips = new FlowPane(6, 6);
  private final Label notice = Views.wrapped("", "footnote");
  private final ScrollPane notes = scrolling(notice, 96);
  private final Label reading = Views.label("", "quiet");
  private final IntegerProperty jobs = new SimpleIntegerProperty();
  private final List<String> refusals = new ArrayList<>();

  private String session = Drafts.NEW;
  private List<Attachment> inherited = List.of();
  private Draft drawn = Draft.EMPTY;
  private List<Attachment> attachments = List.of();
  private boolean expanded;

  public AttachmentTray(Desk desk, Consumer<String> onError) {
    this.desk = desk;
    this.onError = onError;
    getStyleClass().add("tray");
    ProgressIndicator spinner = new ProgressIndicator();
    spinner.setMaxSize(14, 14);
    jobs.subscribe(count -> reading.setGraphic(count.intValue() > 0 ? spinner : null));
    getChildren().addAll(scrolling(chips, 142), notes, reading);
    var _ = desk.drafts().watch(this::followDraft);
    jobs.subscribe(this::draw);
    draw();
  }

  private static ScrollPane scrolling(Region content, double tallest) {
    ScrollPane scroll = new ScrollPane(content);
    scroll.setFitToWidth(true);
    scroll
        .prefHeightProperty()
        .bind(content.heightProperty().map(height -> Math.min(tallest, height.doubleValue() + 2)));
    scroll.setMinHeight(USE_PREF_SIZE);
    return scroll;
  }

  public List<Attachment> inherited() {
    return inherited;
  }

  public BooleanBinding busy() {
    return jobs.greaterThan(0);
  }

  /** Shows a session's draft, with the attachments that the session has already. */
  public void show(String sessionId, List<Attachment> sessionAttachments) {
    session = sessionId;
    inherited = sessionAttachments;
    expanded = false;
    draw();
  }

  private void followDraft() {
    if (!desk.drafts().of(session).withText("").equals(drawn)) {
      draw();
    }
  }

  private void leaveOut(List<Attachment> unwanted) {
    desk.drafts().change(session, draft -> draft.minus(unwanted, inherited));
  }

  public void browse() {
    FileChooser chooser = new FileChooser();
    chooser.setTitle(Messages.get("attach.files"));
    Optional.ofNullable(chooser.showOpenMultipleDialog(getScene().getWindow()))
        .ifPresent(this::add);
  }

  public void browseForFolder() {
    Optional.ofNullable(new DirectoryChooser().showDialog(getScene().getWindow()))
        .map(List::of)
        .ifPresent(this::add);
  }

  /** False if the clipboard holds nothing that is an attachment. */
  public boolean paste() {
    Clipboard clipboard = Clipboard.getSystemClipboard();
    if (clipboard.hasFiles()) {
      add(clipboard.getFiles());
      return true;
    }
    if (clipboard.hasString() || !clipboard.hasImage()) {
      return false;
    }
    Image image = clipboard.getImage();
    String name =
        "screenshot-"
            + DateTimeFormatter.ofPattern("HHmmss").format(LocalTime.now(ZoneId.systemDefault()))
            + ".png";
    take(
        new Target(session, inherited),
        store -> {
          ByteArrayOutputStream png = new ByteArrayOutputStream();
          ImageIO.write(pixels(image), "png", png);
          return store.read(name, png.toByteArray(), "");
        });
    return true;
  }

  public static BufferedImage pixels(Image image) {
    int width = (int) image.getWidth();
    int height = (int) image.getHeight();
    int[] argb = new int[width * height];
    image
        .getPixelReader()
        .getPixels(0, 0, width, height, PixelFormat.getIntArgbInstance(), argb, 0, width);
    BufferedImage copy = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
    copy.setRGB(0, 0, width, height, argb, 0, width);
    return copy;
  }

  /** One bad file does not keep the others out. */
  public void add(List<File> files) {
    refusals.clear();
    onError.accept("");
    files.forEach(file -> read(new Target(session, inherited), file.toPath(), ""));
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
                    Platform.runLater(() -> reading.setText(Messages.get("attach.reading", name))));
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
    desk.overlays()
        .prompt(
            again
                ? Messages.get("attach.wrongPassword", name)
                : Messages.get("attach.password", name),
            new PasswordField(),
            Messages.get("attach.open"),
            typed -> {
              refusals.remove(refusal);
              onError.accept(String.join("\n", refusals));
              read(into, path, typed);
            });
  }

  private void refuse(String message) {
    refusals.add(message);
    onError.accept(String.join("\n", refusals));
  }

  private void take(Target into, FailableFunction<Attachments, Intake, IOException> work) {
    Hold hold = desk.consilium().hold();
    jobs.set(jobs.get() + 1);
    desk.fetch(
        () -> work.apply(hold.attachments()),
        intake -> {
          desk.drafts().change(into.session(), draft -> draft.plus(intake, into.inherited()), hold);
          jobs.set(jobs.get() - 1);
        },
        message -> {
          desk.perform(hold::close, () -> {});
          jobs.set(jobs.get() - 1);
          refuse(message);
        });
  }

  private void draw() {
    drawn = desk.drafts().of(session).withText("");
    attachments = drawn.sentAfter(inherited);
    List<Attachment> shown =
        attachments.stream().limit(expanded ? Attachments.MOST_FILES : CHIPS_AT_FIRST).toList();
    Map<Object, Node> existing =
        chips.getChildren().stream()
            .filter(chip -> chip.getUserData() != null)
            .collect(Collectors.toMap(Node::getUserData, chip -> chip));
    chips
        .getChildren()
        .setAll(
            shown.stream()
                .map(attachment -> existing.computeIfAbsent(attachment, _ -> chip(attachment)))
                .toList());
    if (shown.size() < attachments.size()) {
      chips
          .getChildren()
          .add(
              Views.button(
                  Messages.get("attach.more", attachments.size() - shown.size()),
                  () -> {
                    expanded = true;
                    draw();
                  },
                  "option"));
    }
    if (attachments.size() > CHIPS_AT_FIRST) {
      chips
          .getChildren()
          .add(Views.button(Messages.get("attach.clear"), () -> leaveOut(attachments), "option"));
    }
    notice.setText(String.join("\n", drawn.notes(inherited)));
    Views.show(notes, !notice.getText().isEmpty());
    Views.show(reading, jobs.get() > 0);
    Views.show(this, !attachments.isEmpty() || jobs.get() > 0);
  }

  private Node chip(Attachment attachment) {
    Node chip =
        new Previews(desk.consilium()::attachments, desk.background(), desk.overlays())
            .chip(attachment, () -> leaveOut(List.of(attachment)));
    chip.setUserData(attachment);
    return chip;
  }
}
