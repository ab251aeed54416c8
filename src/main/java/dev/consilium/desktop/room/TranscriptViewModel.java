package dev.consilium.desktop.room;

import dev.consilium.Rooms;
import dev.consilium.attachments.Attachment;
import dev.consilium.desktop.kit.Latest;
import dev.consilium.desktop.kit.Page;
import dev.consilium.experts.Expert;
import dev.consilium.models.Activity;
import dev.consilium.report.RoomText;
import dev.consilium.room.ExchangeResult;
import dev.consilium.room.Mentions;
import dev.consilium.room.RoomEvent;
import dev.consilium.room.RoomExchange;
import dev.consilium.room.RoomState;
import dev.consilium.run.Status;
import dev.consilium.seats.Seat;
import dev.consilium.support.Markdown;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.application.Platform;
import javafx.beans.binding.BooleanExpression;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What has been said in a room, and is being said. It polls a live exchange, so that no token posts
 * to the UI thread.
 */
final class TranscriptViewModel {
  private final Rooms rooms;
  private final Function<Expert, String> tone;
  private final Latest<RoomState> loading = new Latest<>();
  private final Timeline ticks = new Timeline(new KeyFrame(Duration.millis(70), _ -> update()));
  private final IdentityHashMap<RoomEvent, String> written = new IdentityHashMap<>();
  private final StringProperty markdown = new SimpleStringProperty("");
  private final ObjectProperty<List<Speaker>> speakers = new SimpleObjectProperty<>(List.of());
  private final ObjectProperty<List<Attachment>> attachments =
      new SimpleObjectProperty<>(List.of());
  private final StringProperty meter = new SimpleStringProperty("");
  private final StringProperty unsaved = new SimpleStringProperty("");
  private final BooleanProperty stoppable = new SimpleBooleanProperty();
  private final BooleanProperty busy = new SimpleBooleanProperty();
  private final BooleanProperty canContinue = new SimpleBooleanProperty();
  private RoomState room;
  private @Nullable RoomExchange live;

  /** {@code tone} names the style of an expert's heading. */
  TranscriptViewModel(Rooms rooms, RoomState room, Function<Expert, String> tone) {
    this.rooms = rooms;
    this.room = room;
    this.tone = tone;
    ticks.setCycleCount(Animation.INDEFINITE);
    update();
  }

  void follow(RoomExchange exchange) {
    live = exchange;
    unsaved.set("");
    update();
    ticks.play();
    var _ = exchange.result().thenAcceptAsync(this::end, Platform::runLater);
  }

  private void end(ExchangeResult result) {
    room = result.room();
    live = null;
    ticks.stop();
    unsaved.set(result.unsaved().orElse(""));
    update();
  }

  /** Takes up what another process has added. */
  void reload() {
    if (live == null) {
      String id = room.id();
      loading.fetch(() -> rooms.room(id), this::catchUp, _ -> {});
    }
  }

  private void catchUp(RoomState stored) {
    if (live == null && stored.events().size() > room.events().size()) {
      room = stored;
      written.clear();
      update();
    }
  }

  private void update() {
    Map<String, Activity> activity = live == null ? Map.of() : live.activity();
    room = live == null ? room : live.state();
    stoppable.set(live != null);
    busy.set(live != null || room.status() == Status.RUNNING);
    canContinue.set(!busy.get() && !room.waiting().isEmpty());
    Stream<String> unfinished =
        activity.entrySet().stream().map(now -> reply(now.getKey(), soFar(now.getValue())));
    markdown.set(Markdown.join(Stream.concat(room.events().stream().map(this::text), unfinished)));
    speakers.set(Speaker.in(room, activity));
    attachments.set(room.attachments());
    meter.set(room.id() + " · " + room.bill().cost());
  }

  /** A name with nothing under it would look like an expert that has nothing to say. */
  private static String soFar(Activity now) {
    return now.text().isBlank() ? "*" + Speaker.doing(now) + "*" : now.text();
  }

  private String text(RoomEvent event) {
    return written.computeIfAbsent(event, this::write);
  }

  private String write(RoomEvent event) {
    return switch (event) {
      case RoomEvent.Spoke spoke when spoke.turn() == RoomEvent.Turn.REPLIED ->
          reply(spoke.expert(), RoomText.reply(spoke));
      case RoomEvent.Asked _ -> "### " + RoomText.of(event);
      default -> withoutIds(RoomText.labelled(room, event));
    };
  }

  private String reply(String speaker, String text) {
    Expert expert = room.member(speaker).expert();
    return Markdown.join(
        "### [" + Markdown.inline(expert.label()) + "](" + tone.apply(expert) + ")",
        Markdown.block(withoutIds(text)));
  }

  private String withoutIds(String text) {
    return Mentions.shown(text, room.convened().members().stream().map(Seat::expert).toList());
  }

  List<Page.Passage> passages() {
    return room.events().stream()
        .map(
            event ->
                new Page.Passage(
                    event instanceof RoomEvent.Spoke spoke
                        ? room.member(spoke.expert()).expert().label()
                        : room.id(),
                    text(event)))
        .toList();
  }

  void stop() {
    Optional.ofNullable(live).ifPresent(RoomExchange::stop);
  }

  /** Stops polling. The exchange itself goes on. */
  void dispose() {
    ticks.stop();
  }

  RoomState room() {
    return room;
  }

  ObservableValue<String> markdown() {
    return markdown;
  }

  ObservableValue<List<Speaker>> speakers() {
    return speakers;
  }

  ObservableValue<List<Attachment>> attachments() {
    return attachments;
  }

  ObservableValue<String> meter() {
    return meter;
  }

  /** Why the last exchange could not be stored; empty if it was. */
  ObservableValue<String> unsaved() {
    return unsaved;
  }

  /** Whether this process is running an exchange. */
  ObservableValue<Boolean> stoppable() {
    return stoppable;
  }

  /** Whether any process is. */
  BooleanExpression busy() {
    return busy;
  }

  ObservableValue<Boolean> canContinue() {
    return canContinue;
  }
}
