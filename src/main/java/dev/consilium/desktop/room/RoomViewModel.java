package dev.consilium.desktop.room;

import dev.consilium.PanelRequest;
import dev.consilium.RoomRequest;
import dev.consilium.Rooms;
import dev.consilium.Sessions;
import dev.consilium.desktop.attach.TrayViewModel;
import dev.consilium.desktop.composer.DraftViewModel;
import dev.consilium.desktop.composer.MentionsViewModel;
import dev.consilium.desktop.drafts.Draft;
import dev.consilium.desktop.drafts.RepositoryChoice;
import dev.consilium.desktop.kit.Background;
import dev.consilium.desktop.kit.Dispatch;
import dev.consilium.desktop.kit.Latest;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.panel.PanelRun;
import dev.consilium.room.RoomState;
import dev.consilium.run.Material;
import dev.consilium.sessions.Entry;
import dev.consilium.support.Words;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanExpression;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** What the user can do in a room: say more, let it go on, or take it to the full panel. */
final class RoomViewModel {
  private final TranscriptViewModel transcript;
  private final DraftViewModel draft;
  private final TrayViewModel tray;
  private final Rooms rooms;
  private final Sessions sessions;
  private final Function<PanelRequest, PanelRun> consult;
  private final Background background;
  private final Dispatch dispatch;
  private final Consumer<PanelRun> onEscalated;
  private final MentionsViewModel mentions;
  private final Latest<List<Entry>> linking = new Latest<>();
  private final ObjectProperty<List<Entry>> backlinks = new SimpleObjectProperty<>(List.of());
  private final StringProperty error = new SimpleStringProperty("");
  private final BooleanProperty sending = new SimpleBooleanProperty();
  private final BooleanProperty escalated = new SimpleBooleanProperty();
  private final ObservableValue<String> complaint;
  private final ObservableValue<Boolean> canSend;
  private final ObservableValue<Boolean> canEscalate;

  RoomViewModel(
      TranscriptViewModel transcript,
      DraftViewModel draft,
      TrayViewModel tray,
      Rooms rooms,
      Sessions sessions,
      Function<PanelRequest, PanelRun> consult,
      Background background,
      Dispatch dispatch,
      Consumer<PanelRun> onEscalated) {
    this.transcript = transcript;
    this.draft = draft;
    this.tray = tray;
    this.rooms = rooms;
    this.sessions = sessions;
    this.consult = consult;
    this.background = background;
    this.dispatch = dispatch;
    this.onEscalated = onEscalated;
    mentions = new MentionsViewModel(rooms::mentions, background);
    ObservableValue<Optional<RepositoryChoice>> repository = tray.repository().choice();
    BooleanExpression hasRepository =
        Bindings.createBooleanBinding(() -> repository.getValue().isPresent(), repository);
    complaint =
        Bindings.when(hasRepository.and(error.isEmpty()))
            .then(Messages.get("room.noRepository"))
            .otherwise(error);
    canSend = transcript.busy().or(sending).or(tray.busy()).or(hasRepository).not();
    canEscalate = transcript.busy().or(escalated).or(tray.busy()).not();
    error.bindBidirectional(tray.error());
    transcript.unsaved().subscribe(error::set);
    // Until more is said, a second click would only pay for the same panel again.
    transcript.markdown().subscribe((_, _) -> escalated.set(false));
    loadBacklinks();
  }

  void send() {
    Draft written = draft.current();
    if (canSend.getValue() && !dispatch.joins(written.text())) {
      // A command takes no attachments: they wait for the next message.
      Draft sent =
          Rooms.isCommand(written.text().strip()) ? Draft.EMPTY.withText(written.text()) : written;
      say(sent, () -> draft.remove(sent));
    }
  }

  void goOn() {
    if (canSend.getValue()) {
      say(Draft.EMPTY.withText(Rooms.CONTINUE), () -> {});
    }
  }

  private void say(Draft message, Runnable onSent) {
    String id = transcript.room().id();
    sending.set(true);
    error.set("");
    background.fetch(
        () -> rooms.say(id, message.attachTo(RoomRequest.of(message.text())), _ -> {}),
        exchange -> {
          onSent.run();
          transcript.follow(exchange);
          sending.set(false);
        },
        why -> {
          sending.set(false);
          error.set(why);
        });
  }

  /** What is in the tray goes along, and what is typed stays. */
  void escalate() {
    if (!canEscalate.getValue()) {
      return;
    }
    RoomState room = transcript.room();
    Draft attached = draft.current().withText("");
    escalated.set(true);
    background.fetch(
        () -> consult.apply(attached.attachTo(rooms.forPanel(room), Material.NONE)),
        run -> {
          draft.remove(attached);
          onEscalated.accept(run);
        },
        why -> {
          escalated.set(false);
          error.set(why);
        });
  }

  /** Something was stored, perhaps by another process. */
  void reload() {
    loadBacklinks();
    transcript.reload();
  }

  private void loadBacklinks() {
    String id = transcript.room().id();
    linking.fetch(() -> sessions.linksTo(id), backlinks::set, _ -> {});
  }

  void dispose() {
    draft.dispose();
    tray.dispose();
    transcript.dispose();
  }

  String title() {
    return Words.excerpt(transcript.room().question(), 200);
  }

  TranscriptViewModel transcript() {
    return transcript;
  }

  DraftViewModel draft() {
    return draft;
  }

  TrayViewModel tray() {
    return tray;
  }

  MentionsViewModel mentions() {
    return mentions;
  }

  ObservableValue<List<Entry>> backlinks() {
    return backlinks;
  }

  ObservableValue<String> error() {
    return complaint;
  }

  ObservableValue<Boolean> canSend() {
    return canSend;
  }

  ObservableValue<Boolean> canEscalate() {
    return canEscalate;
  }
}
