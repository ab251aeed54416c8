package dev.consilium.desktop.shell;

import dev.consilium.desktop.drafts.Draft;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.kit.Background;
import dev.consilium.desktop.kit.Dispatch;
import dev.consilium.desktop.kit.Latest;
import dev.consilium.run.Live;
import dev.consilium.sessions.Entry;
import dev.consilium.sessions.Session;
import dev.consilium.sessions.Wikilinks;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.jspecify.annotations.Nullable;

/** Which page is in view, and every way from one to another. For the UI thread. */
final class WorkspaceViewModel implements Dispatch {
  private static final String JOIN = "/join ";

  private final Consultations consultations;
  private final BooleanSupplier hasProvider;
  private final Drafts drafts;
  private final Background background;
  private final Latest<Optional<Shown>> opening = new Latest<>();
  private final ReadOnlyObjectWrapper<Shown> shown;
  private final ReadOnlyObjectWrapper<Optional<Session>> session =
      new ReadOnlyObjectWrapper<>(Optional.empty());
  private Shown.Start start;
  private Consumer<Live<?>> onStarted = _ -> {};
  private Runnable onWritingDue = () -> {};

  /** {@code hasProvider} reads files, so {@code start} is what it said last. */
  WorkspaceViewModel(
      Consultations consultations,
      BooleanSupplier hasProvider,
      Shown.Start start,
      Drafts drafts,
      Background background) {
    this.consultations = consultations;
    this.hasProvider = hasProvider;
    this.start = start;
    this.drafts = drafts;
    this.background = background;
    shown = new ReadOnlyObjectWrapper<>(start);
  }

  /** It is set anew on every navigation, even to the same page. */
  ReadOnlyObjectProperty<Shown> shown() {
    return shown.getReadOnlyProperty();
  }

  /** The open session, as it was last listed. */
  ReadOnlyObjectProperty<Optional<Session>> session() {
    return session.getReadOnlyProperty();
  }

  /** The open session's id, or {@link Drafts#NEW}. */
  String sessionId() {
    return session.get().map(Session::id).orElse(Drafts.NEW);
  }

  /** Hears of every consultation that is started or taken further here. */
  void onStarted(Consumer<Live<?>> listener) {
    onStarted = listener;
  }

  /** Hears when the user will want to type in the page that has just opened. */
  void onWritingDue(Runnable listener) {
    onWritingDue = listener;
  }

  /** Goes back to where the last launch left off, unless the user moves on meanwhile. */
  void restore(String lastSession) {
    if (!lastSession.isEmpty()) {
      Draft untouched = drafts.of(Drafts.NEW);
      opening.fetch(
          () ->
              consultations
                  .sessions()
                  .find(lastSession)
                  .map(found -> consultations.read(found.latest().id(), null)),
          page -> page.filter(_ -> drafts.of(Drafts.NEW).equals(untouched)).ifPresent(this::show),
          _ -> {});
    }
  }

  /** Follows what has become of the open session: a deletion, or a turn made elsewhere. */
  void reconcile(List<Session> sessions) {
    session
        .get()
        .ifPresent(
            open ->
                sessions.stream()
                    .filter(each -> each.id().equals(open.id()))
                    .findFirst()
                    .ifPresentOrElse(
                        now -> {
                          session.set(Optional.of(now));
                          if (now.turns() > open.turns()) {
                            open(now.latest().id());
                          }
                        },
                        this::showStart));
  }

  void showStart() {
    opening.abandon();
    show(new Shown.Start(start.hasProvider()));
    checkProviders();
  }

  void showDecisions() {
    opening.abandon();
    show(new Shown.DecisionList());
  }

  /** The welcome gives way once a provider is set up, and comes back if none is. */
  void checkProviders() {
    background.fetch(
        () -> new Shown.Start(hasProvider.getAsBoolean()),
        now -> {
          start = now;
          if (shown.get() instanceof Shown.Start before && !before.equals(now)) {
            show(now);
          }
        });
  }

  void open(String id) {
    open(id, null, () -> {});
  }

  void open(String id, Runnable onShown) {
    open(id, null, onShown);
  }

  @Override
  public void started(Live<?> live, String from) {
    onStarted.accept(live);
    // Someone who has gone on to write elsewhere is not interrupted.
    if (from.equals(sessionId())) {
      open(Consultations.idOf(live), live, () -> carryOn(from));
    }
  }

  void continued(Live<?> live) {
    onStarted.accept(live);
    open(Consultations.idOf(live), live, onWritingDue);
  }

  @Override
  public boolean joins(String text) {
    if (!text.strip().startsWith(JOIN)) {
      return false;
    }
    String from = sessionId();
    open(
        Wikilinks.id(text.strip().substring(JOIN.length())),
        null,
        () -> {
          drafts.change(from, draft -> draft.afterSending(text));
          carryOn(from);
        });
    return true;
  }

  /** What was typed while the page was opening is meant for it. */
  private void carryOn(String from) {
    if (!from.equals(sessionId())) {
      drafts.moveText(from, sessionId());
    }
    onWritingDue.run();
  }

  private void open(String id, @Nullable Live<?> live, Runnable onShown) {
    opening.fetch(
        () -> Optional.of(consultations.read(id, live)),
        page -> {
          page.ifPresent(this::show);
          onShown.run();
        },
        background.notices());
  }

  private void show(Shown page) {
    session.set(page.turn().map(Shown.Turn::session));
    shown.set(page);
  }

  /** What stands for the open session in an export: its deciding turn, whichever is in view. */
  Entry subject(Shown.Turn turn) {
    return session
        .get()
        .filter(_ -> !turn.entry().isRoom())
        .map(Session::deciding)
        .orElse(turn.entry());
  }
}
