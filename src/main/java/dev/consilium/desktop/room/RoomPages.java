package dev.consilium.desktop.room;

import dev.consilium.PanelRequest;
import dev.consilium.Rooms;
import dev.consilium.Sessions;
import dev.consilium.desktop.attach.Previews;
import dev.consilium.desktop.attach.TrayViewModel;
import dev.consilium.desktop.composer.DraftViewModel;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.kit.Avatar;
import dev.consilium.desktop.kit.Background;
import dev.consilium.desktop.kit.Dispatch;
import dev.consilium.desktop.kit.Links;
import dev.consilium.desktop.settings.ContextSheets;
import dev.consilium.panel.PanelRun;
import dev.consilium.room.RoomExchange;
import dev.consilium.room.RoomState;
import dev.consilium.run.Material;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes the page for a room. {@code consult} is called only off the UI thread. */
public record RoomPages(
    Rooms rooms,
    Sessions sessions,
    Function<PanelRequest, PanelRun> consult,
    Supplier<TrayViewModel> trays,
    Drafts drafts,
    Background background,
    Links links,
    Previews previews,
    ContextSheets contexts) {

  /** {@code live} is the room's exchange, if this process is running one. */
  public RoomView open(
      String session,
      RoomState room,
      @Nullable RoomExchange live,
      Dispatch dispatch,
      Consumer<PanelRun> onEscalated) {
    return new RoomView(
        model(session, room, live, dispatch, onEscalated), links, previews, contexts);
  }

  RoomViewModel model(
      String session,
      RoomState room,
      @Nullable RoomExchange live,
      Dispatch dispatch,
      Consumer<PanelRun> onEscalated) {
    TranscriptViewModel transcript = new TranscriptViewModel(rooms, room, Avatar::tone);
    Optional.ofNullable(live).ifPresent(transcript::follow);
    TrayViewModel tray = trays.get();
    // What the room has already cannot be taken back, so the tray has only what is new.
    tray.show(session, Material.NONE);
    return new RoomViewModel(
        transcript,
        new DraftViewModel(drafts, session),
        tray,
        rooms,
        sessions,
        consult,
        background,
        dispatch,
        onEscalated);
  }
}
