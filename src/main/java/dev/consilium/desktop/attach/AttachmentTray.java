package dev.consilium.desktop.attach;

import dev.consilium.attachments.Attachment;
import dev.consilium.desktop.kit.LazyView;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Offstage;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.settings.ContextSheets;
import java.awt.image.BufferedImage;
import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import javafx.beans.value.ObservableValue;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.PasswordField;
import javafx.scene.control.ProgressIndicator;
import javafx.scene.control.ScrollPane;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;

/** The attachments of the problem being written, and the ways of adding to them. */
public final class AttachmentTray extends VBox {
  private static final KeyCombination PASTE = KeyCombination.valueOf("Shortcut+V");

  @FXML private ScrollPane chipScroll;
  @FXML private FlowPane chips;
  @FXML private ScrollPane noteScroll;
  @FXML private Label trayNotes;
  @FXML private Label reading;
  @FXML private ProgressIndicator spinner;

  private final TrayViewModel model;
  private final Previews previews;

  public AttachmentTray(TrayViewModel model, Previews previews, ContextSheets contexts) {
    this.model = model;
    this.previews = previews;
    Views.load(this);
    getChildren()
        .addFirst(
            LazyView.when(
                model.repository().chip().map(Optional::isPresent),
                () -> new RepositoryChip(model, contexts)));
    model.repository().choice().subscribe(_ -> showIfUsed());
    Views.growWith(chipScroll, chips, 142);
    Views.growWith(noteScroll, trayNotes, 96);
    reading.textProperty().bind(model.progress());
    model.contents().subscribe(this::draw);
    model
        .busy()
        .subscribe(
            busy -> {
              // Out of the scene it stops turning.
              reading.setGraphic(busy ? spinner : null);
              Views.show(reading, busy);
              showIfUsed();
            });
    model
        .passwordRequest()
        .subscribe(
            (_, request) ->
                previews
                    .overlays()
                    .prompt(
                        request.title(),
                        new PasswordField(),
                        Messages.get("attach.open"),
                        request.answer()));
    Offstage.untilShown(chipScroll, noteScroll, reading);
  }

  public void add(List<File> files) {
    model.add(files.stream().map(File::toPath).toList());
  }

  public void browse() {
    FileChooser chooser = new FileChooser();
    chooser.setTitle(Messages.get("attach.files"));
    Optional.ofNullable(chooser.showOpenMultipleDialog(getScene().getWindow()))
        .ifPresent(this::add);
  }

  public void browseForFolder() {
    chooseFolder(Messages.get("attach.folder")).map(List::of).ifPresent(this::add);
  }

  void browseForRepository() {
    chooseFolder(Messages.get("attach.repository"))
        .map(File::toPath)
        .ifPresent(model::useAsRepository);
  }

  private Optional<File> chooseFolder(String title) {
    DirectoryChooser chooser = new DirectoryChooser();
    chooser.setTitle(title);
    return Optional.ofNullable(chooser.showDialog(getScene().getWindow()));
  }

  ObservableValue<Boolean> takesRepository() {
    return model.repository().wanted();
  }

  /** Files or a screenshot that are pasted into {@code box} come here. */
  public void takePastesFrom(Node box) {
    box.addEventFilter(
        KeyEvent.KEY_PRESSED,
        key -> {
          if (PASTE.match(key) && paste()) {
            key.consume();
          }
        });
  }

  /** False if the clipboard holds nothing that is an attachment. */
  private boolean paste() {
    Clipboard clipboard = Clipboard.getSystemClipboard();
    if (clipboard.hasFiles()) {
      add(clipboard.getFiles());
      return true;
    }
    if (clipboard.hasString() || !clipboard.hasImage()) {
      return false;
    }
    Image image = clipboard.getImage();
    model.addScreenshot(() -> pixels(image));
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

  private void draw(TrayViewModel.Contents contents) {
    // A chip that stays keeps its thumbnail.
    Map<Object, Node> existing =
        chips.getChildren().stream()
            .filter(chip -> chip.getUserData() != null)
            .collect(Collectors.toMap(Node::getUserData, chip -> chip));
    chips
        .getChildren()
        .setAll(
            contents.shown().stream()
                .map(attachment -> existing.computeIfAbsent(attachment, _ -> chip(attachment)))
                .toList());
    if (contents.hidden() > 0) {
      offer(Messages.get("attach.more", contents.hidden()), model::expand);
    }
    if (contents.areMany()) {
      offer(Messages.get("attach.clear"), model::leaveAllOut);
    }
    trayNotes.setText(contents.notes());
    Views.show(noteScroll, !contents.notes().isEmpty());
    showIfUsed();
  }

  private void offer(String text, Runnable action) {
    chips.getChildren().add(Views.button(text, action, "option"));
  }

  private void showIfUsed() {
    Views.show(chipScroll, !chips.getChildren().isEmpty());
    Views.show(
        this,
        chipScroll.isVisible()
            || model.repository().choice().getValue().isPresent()
            || model.busy().get());
  }

  private Node chip(Attachment attachment) {
    Node chip = previews.chip(attachment, () -> model.leaveOut(List.of(attachment)));
    chip.setUserData(attachment);
    return chip;
  }
}
