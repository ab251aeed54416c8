package dev.consilium.desktop.attach;

import static java.util.stream.Collectors.toSet;

import dev.consilium.attachments.Attachment;
import dev.consilium.attachments.Attachments;
import dev.consilium.attachments.Intake;
import dev.consilium.attachments.PasswordNeeded;
import dev.consilium.desktop.kit.Desk;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.support.Words;
import java.awt.image.BufferedImage;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.PasswordField;
import javafx.scene.control.ProgressIndicator;
import javafx.scene.control.ScrollPane;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.input.Clipboard;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javax.imageio.ImageIO;
import org.apache.commons.io.FileUtils;

/** The attachments of the problem being written. Files are read off the UI thread. */
public final class AttachmentTray extends VBox {
  private static final int CHIPS_AT_FIRST = 5;

  private final Desk desk;
  private final Consumer<String> onError;
  private final ObservableList<Attachment> attachments = FXCollections.observableArrayList();
  private final List<String> notes = new ArrayList<>();
  private final FlowPane chips = new FlowPane(6, 6);
  private final Label notice = Views.wrapped("", "footnote");
  private final Label reading = Views.label("", "quiet");
  private final IntegerProperty jobs = new SimpleIntegerProperty();
  private final List<String> refusals = new ArrayList<>();

  private int generation;
  private boolean expanded;

  public AttachmentTray(Desk desk, Consumer<String> onError) {
    this.desk = desk;
    this.onError = onError;
    getStyleClass().add("tray");
    ScrollPane scroll = new ScrollPane(chips);
    scroll.setFitToWidth(true);
    scroll
        .prefHeightProperty()
        .bind(chips.heightProperty().map(height -> Math.min(142, height.doubleValue() + 2)));
    scroll.setMinHeight(USE_PREF_SIZE);
    ProgressIndicator spinner = new ProgressIndicator();
    spinner.setMaxSize(14, 14);
    jobs.subscribe(count -> reading.setGraphic(count.intValue() > 0 ? spinner : null));
    getChildren().addAll(scroll, notice, reading);
    attachments.subscribe(this::draw);
    jobs.subscribe(this::draw);
    draw();
  }

  public ObservableList<Attachment> attachments() {
    return attachments;
  }

  public List<String> notes() {
    return List.copyOf(notes);
  }

  public BooleanBinding busy() {
    return jobs.greaterThan(0);
  }

  /** Starts afresh. Whatever is still being read belonged to the last draft, and is dropped. */
  public void reset(List<Attachment> initial) {
    generation++;
    expanded = false;
    notes.clear();
    attachments.setAll(initial);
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
        () -> {
          Path folder = Files.createTempDirectory("consilium");
          try {
            ImageIO.write(pixels(image), "png", folder.resolve(name).toFile());
            return desk.consilium().attachments().read(folder.resolve(name));
          } finally {
            FileUtils.deleteQuietly(folder.toFile());
          }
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
    // Files of one name are read together, so that their folders tell them apart.
    files.stream()
        .collect(
            Collectors.groupingBy(
                File::getName,
                LinkedHashMap::new,
                Collectors.mapping(File::toPath, Collectors.toList())))
        .values()
        .forEach(paths -> read(paths, ""));
  }

  private void read(List<Path> paths, String password) {
    take(
        () -> {
          try {
            return desk.consilium()
                .attachments()
                .read(
                    paths,
                    password,
                    name ->
                        Platform.runLater(
                            () -> reading.setText(Messages.get("attach.reading", name))));
          } catch (PasswordNeeded locked) {
            Platform.runLater(() -> askPassword(paths, locked.name(), !password.isEmpty()));
            return new Intake(List.of(), List.of());
          }
        });
  }

  /**
   * The file is named as refused until it opens, so a prompt that is cancelled or displaced loses
   * nothing silently.
   */
  private void askPassword(List<Path> paths, String name, boolean again) {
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
              read(paths, typed);
            });
  }

  private void refuse(String message) {
    refusals.add(message);
    onError.accept(String.join("\n", refusals));
  }

  private void take(Callable<Intake> work) {
    int draft = generation;
    jobs.set(jobs.get() + 1);
    desk.fetch(
        work,
        intake -> {
          if (draft == generation) {
            Set<String> names =
                intake.attachments().stream().map(Attachment::name).collect(toSet());
            notes.addAll(intake.notes());
            attachments.setAll(
                Stream.concat(
                        attachments.stream().filter(old -> !names.contains(old.name())),
                        intake.attachments().stream())
                    .toList());
          }
          jobs.set(jobs.get() - 1);
        },
        message -> {
          jobs.set(jobs.get() - 1);
          refuse(message);
        });
  }

  private void draw() {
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
          .add(Views.button(Messages.get("attach.clear"), () -> reset(List.of()), "option"));
    }
    notice.setText(Words.excerpt(String.join(" ", notes), 700));
    Views.show(notice, !notes.isEmpty());
    Views.show(reading, jobs.get() > 0);
    Views.show(this, !attachments.isEmpty() || jobs.get() > 0);
  }

  private Node chip(Attachment attachment) {
    Node chip = new AttachmentChip(desk, attachment, () -> attachments.remove(attachment));
    chip.setUserData(attachment);
    return chip;
  }
}
