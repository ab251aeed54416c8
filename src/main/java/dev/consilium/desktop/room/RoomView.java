package dev.consilium.desktop.room;

import dev.consilium.RoomRequest;
import dev.consilium.Rooms;
import dev.consilium.desktop.kit.Avatar;
import dev.consilium.desktop.kit.Backlinks;
import dev.consilium.desktop.kit.Desk;
import dev.consilium.desktop.kit.Dispatch;
import dev.consilium.desktop.kit.DraftText;
import dev.consilium.desktop.kit.GrowingText;
import dev.consilium.desktop.kit.Page;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.markdown.MarkdownView;
import dev.consilium.experts.Expert;
import dev.consilium.models.Activity;
import dev.consilium.panel.PanelRun;
import dev.consilium.report.RoomText;
import dev.consilium.room.RoomEvent;
import dev.consilium.room.RoomExchange;
import dev.consilium.room.RoomState;
import dev.consilium.run.Status;
import dev.consilium.support.Markdown;
import dev.consilium.support.Words;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.application.Platform;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextArea;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A quick consultation, which is a live room as soon as the user says anything more. */
public final class RoomView extends VBox implements Page {
  @FXML private HBox titleRow;
  @FXML private Label title;
  @FXML private Button stop;
  @FXML private Label meter;
  @FXML private StackPane stage;
  @FXML private Label error;
  @FXML private VBox box;
  @FXML private TextArea message;
  @FXML private Button escalate;
  @FXML private Button goOn;
  @FXML private Button send;

  private final Desk desk;
  private final Dispatch dispatch;
  private final DraftText draft;
  private final Consumer<PanelRun> onEscalated;
  private final MarkdownView transcript;
  private final Speakers speakers = new Speakers();
  private final Backlinks backlinks;
  private final Runnable reloading;
  private final VBox inspector;
  private final Timeline ticks =
      new Timeline(new KeyFrame(javafx.util.Duration.millis(70), _ -> paint()));
  private final IdentityHashMap<RoomEvent, String> written = new IdentityHashMap<>();
  private RoomState room;
  private @Nullable RoomExchange live;

  public RoomView(
      Desk desk,
      String session,
      RoomState room,
      @Nullable RoomExchange live,
      Dispatch dispatch,
      Consumer<PanelRun> onEscalated) {
    this.desk = desk;
    this.dispatch = dispatch;
    this.room = room;
    this.onEscalated = onEscalated;
    transcript = Views.styled(new MarkdownView(desk::follow), "reading", "problem-text");
    transcript.setId("transcript");
    backlinks = new Backlinks(desk.links());
    reloading =
        () ->
            desk.fetch(
                () -> desk.consilium().sessions().linksTo(room.id()), backlinks::show, _ -> {});
    ScrollPane scroll = new ScrollPane(new VBox(speakers, backlinks));
    scroll.setFitToWidth(true);
    inspector = Views.styled(new VBox(scroll), "inspector");
    Views.load(this);
    stage.getChildren().add(transcript);
    title.setText(Words.excerpt(room.question(), 200));
    box.getChildren().add(1, new MentionCompleter(message, desk.consilium().rooms()::mentions));
    var _ = new GrowingText(message, send::fire);
    draft = new DraftText(message, desk.drafts(), session);
    message.focusedProperty().subscribe(focused -> Views.flag(box, "typing", focused));
    error.managedProperty().bind(error.textProperty().isNotEmpty());
    ticks.setCycleCount(Animation.INDEFINITE);
    reloading.run();
    follow(live);
  }

  private void follow(@Nullable RoomExchange exchange) {
    live = exchange;
    paint();
    if (exchange != null) {
      ticks.play();
      var _ =
          exchange
              .result()
              .thenAcceptAsync(
                  result -> {
                    room = result.room();
                    error.setText(result.unsaved().orElse(""));
                    live = null;
                    ticks.stop();
                    paint();
                  },
                  Platform::runLater);
    }
  }

  private void paint() {
    Map<String, Activity> activity = live == null ? Map.of() : live.activity();
    room = live == null ? room : live.state();
    Stream<String> drafts =
        activity.entrySet().stream()
            .map(
                now -> Markdown.join(heading(now.getKey()), Markdown.block(now.getValue().text())));
    transcript.stream(
        Markdown.join(
            Stream.concat(
                room.events().stream().map(event -> written.computeIfAbsent(event, this::text)),
                drafts)));
    speakers.show(room, activity);
    meter.setText(room.id() + " · " + room.bill().cost());
    boolean busy = live != null || room.status() == Status.RUNNING;
    Views.show(stop, live != null);
    Views.show(goOn, !busy && !room.waiting().isEmpty());
    send.setDisable(busy);
    escalate.setDisable(busy);
  }

  private String text(RoomEvent event) {
    return switch (event) {
      case RoomEvent.Spoke spoke when spoke.turn() == RoomEvent.Turn.REPLIED ->
          Markdown.join(heading(spoke.expert()), Markdown.block(spoke.text()));
      case RoomEvent.Asked _ -> "### " + RoomText.of(event);
      default -> RoomText.of(event);
    };
  }

  private String heading(String id) {
    Expert expert = room.member(id).expert();
    return "### [" + Markdown.inline(expert.label()) + "](" + Avatar.tone(expert) + ")";
  }

  @FXML
  void send() {
    String text = message.getText();
    if (!dispatch.joins(text)) {
      say(text, () -> desk.drafts().change(draft.session(), now -> now.afterSending(text)));
    }
  }

  @FXML
  void goOn() {
    say(Rooms.CONTINUE, () -> {});
  }

  private void say(String text, Runnable onSent) {
    focus();
    send.setDisable(true);
    error.setText("");
    desk.fetch(
        () -> desk.consilium().rooms().say(room.id(), RoomRequest.of(text), _ -> {}),
        exchange -> {
          onSent.run();
          transcript.followAgain();
          follow(exchange);
        },
        this::refuse);
  }

  @FXML
  void escalate() {
    escalate.setDisable(true);
    desk.fetch(
        () -> desk.consilium().consult(desk.consilium().rooms().forPanel(room)),
        onEscalated,
        this::refuse);
  }

  private void refuse(String why) {
    error.setText(why);
    paint();
  }

  @Override
  public List<Passage> passages() {
    return room.events().stream()
        .map(
            event ->
                new Passage(
                    event instanceof RoomEvent.Spoke spoke
                        ? room.member(spoke.expert()).expert().label()
                        : room.id(),
                    text(event)))
        .toList();
  }

  @FXML
  @Override
  public void stop() {
    Optional.ofNullable(live).ifPresent(RoomExchange::stop);
  }

  @Override
  public Region content() {
    return this;
  }

  @Override
  public Region inspector() {
    return inspector;
  }

  @Override
  public void addTools(Node... tools) {
    titleRow.getChildren().addAll(titleRow.getChildren().indexOf(stop), List.of(tools));
  }

  @Override
  public void reload() {
    reloading.run();
    if (live == null) {
      desk.fetch(
          () -> desk.consilium().rooms().room(room.id()),
          stored -> {
            if (live == null && stored.events().size() > room.events().size()) {
              room = stored;
              written.clear();
              paint();
            }
          },
          _ -> {});
    }
  }

  @Override
  public void dispose() {
    draft.dispose();
    ticks.stop();
    transcript.dispose();
  }

  public void focus() {
    message.requestFocus();
  }
}
