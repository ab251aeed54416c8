package dev.consilium.desktop.room;

import dev.consilium.desktop.attach.AttachMenu;
import dev.consilium.desktop.attach.AttachmentTray;
import dev.consilium.desktop.attach.Previews;
import dev.consilium.desktop.composer.DraftArea;
import dev.consilium.desktop.composer.MentionCompleter;
import dev.consilium.desktop.kit.Backlinks;
import dev.consilium.desktop.kit.GrowingText;
import dev.consilium.desktop.kit.Links;
import dev.consilium.desktop.kit.Page;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.markdown.MarkdownView;
import dev.consilium.desktop.settings.ContextSheets;
import dev.consilium.support.Words;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;

/** A quick consultation, which is a live room as soon as the user says anything more. */
public final class RoomView extends VBox implements Page {
  @FXML private VBox roomInspector;
  @FXML private VBox roomSections;
  @FXML private HBox titleRow;
  @FXML private Label title;
  @FXML private Button stop;
  @FXML private Label meter;
  @FXML private StackPane stage;
  @FXML private Label error;
  @FXML private VBox box;
  @FXML private TextArea message;
  @FXML private HBox controls;
  @FXML private Button escalate;
  @FXML private Button goOn;
  @FXML private Button send;

  private final RoomViewModel model;
  private final MarkdownView transcript;
  private final AttachmentTray tray;
  private final Subscription streaming;
  private final BooleanProperty inspectorOpen = new SimpleBooleanProperty();

  RoomView(RoomViewModel model, Links links, Previews previews, ContextSheets contexts) {
    this.model = model;
    tray = new AttachmentTray(model.tray(), previews, contexts);
    Views.load(this);
    transcript = Views.styled(new MarkdownView(links::follow), "flowing", "transcript");
    transcript.setId("transcript");
    stage.getChildren().add(transcript);
    streaming = model.transcript().markdown().subscribe(transcript::stream);
    Backlinks backlinks = new Backlinks(links);
    model.backlinks().subscribe(backlinks::show);
    roomSections
        .getChildren()
        .addAll(
            new Speakers(model.transcript().speakers()),
            new Attached(model.transcript().attachments(), previews),
            backlinks);
    bindHeader();
    bindMessage();
  }

  private void bindHeader() {
    title.setText(model.title());
    meter.textProperty().bind(model.transcript().meter());
    model
        .transcript()
        .stoppable()
        .subscribe(
            speaking -> {
              Views.show(stop, speaking);
              if (speaking) {
                transcript.followAgain();
              }
            });
  }

  private void bindMessage() {
    box.getChildren().add(1, new MentionCompleter(message, model.mentions()));
    box.getChildren().addFirst(tray);
    controls.getChildren().addFirst(new AttachMenu(tray));
    tray.takePastesFrom(message);
    var _ = new GrowingText(message);
    DraftArea.bind(message, model.draft());
    message.focusedProperty().subscribe(focused -> Views.flag(box, "typing", focused));
    error.textProperty().bind(model.error());
    error.managedProperty().bind(error.textProperty().isNotEmpty());
    model.transcript().canContinue().subscribe(can -> Views.show(goOn, can));
    send.disableProperty().bind(model.canSend().map(can -> !can));
    escalate.disableProperty().bind(model.canEscalate().map(can -> !can));
  }

  /** Sends what is typed, if that can be done now. */
  public void submit() {
    send.fire();
  }

  @FXML
  void send() {
    // Before the button is disabled, which would pass the focus to another.
    focus();
    model.send();
  }

  @FXML
  void goOn() {
    focus();
    model.goOn();
  }

  @FXML
  void escalate() {
    model.escalate();
  }

  @FXML
  @Override
  public void stop() {
    model.transcript().stop();
  }

  @Override
  public void passages(Consumer<List<Passage>> use) {
    use.accept(model.transcript().passages());
  }

  @Override
  public BooleanProperty inspectorOpen() {
    return inspectorOpen;
  }

  @Override
  public ObservableValue<Boolean> wantsInspector() {
    return new SimpleBooleanProperty(true);
  }

  @Override
  public void entitle(String name) {
    title.setText(Words.line(name));
  }

  @Override
  public Region content() {
    return this;
  }

  @Override
  public Region inspector() {
    return roomInspector;
  }

  @Override
  public void addTools(Node... tools) {
    titleRow.getChildren().addAll(titleRow.getChildren().indexOf(stop), List.of(tools));
  }

  @Override
  public void reload() {
    model.reload();
  }

  @Override
  public void dispose() {
    streaming.unsubscribe();
    model.dispose();
    transcript.dispose();
  }

  public void focus() {
    message.requestFocus();
  }

  public AttachmentTray tray() {
    return tray;
  }
}
