package dev.consilium.desktop.shell;

import static java.util.stream.Collectors.toSet;

import dev.consilium.Sessions;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.kit.Background;
import dev.consilium.desktop.kit.Latest;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.report.Snippet;
import dev.consilium.sessions.Damage;
import dev.consilium.sessions.Session;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The sessions as they are listed and searched, and what can be done to one. For the UI thread. */
final class SidebarViewModel {
  private record Listing(List<Session> found, List<Session> all, Optional<Damage> damage) {}

  private final Sessions sessions;
  private final Drafts drafts;
  private final Background background;
  private final Latest<Listing> listing = new Latest<>();
  private final Snippets snippets;
  private final StringProperty search = new SimpleStringProperty("");
  private final StringProperty searched = new SimpleStringProperty("");
  private final StringProperty placeholder =
      new SimpleStringProperty(Messages.get("sidebar.loading"));
  private final ObservableList<Session> listed = FXCollections.observableArrayList();
  private final ObjectProperty<Optional<Damage>> damage =
      new SimpleObjectProperty<>(Optional.empty());

  /** Sessions deleted here that can still be brought back. */
  private final Set<String> undoable = new HashSet<>();

  private Consumer<List<Session>> onListed = _ -> {};
  private boolean wasDamaged;

  SidebarViewModel(Sessions sessions, Drafts drafts, Background background) {
    this.sessions = sessions;
    this.drafts = drafts;
    this.background = background;
    snippets = new Snippets(sessions::snippet, background);
    PauseTransition lull = new PauseTransition(javafx.util.Duration.millis(150));
    lull.setOnFinished(_ -> refresh());
    search.subscribe((_, _) -> lull.playFromStart());
  }

  StringProperty search() {
    return search;
  }

  /** The words that the list is the result of; empty if it is complete. */
  ObservableValue<String> words() {
    return searched;
  }

  Snippets snippets() {
    return snippets;
  }

  /** Where the search matches in {@code session}. Only the latest caller hears. */
  void findMatch(Session session, Consumer<Optional<Snippet>> found) {
    if (searched.get().isEmpty()) {
      snippets.withdraw(this);
      found.accept(Optional.empty());
    } else {
      snippets.request(this, session.latest(), searched.get(), found);
    }
  }

  /** What to say while the list is empty. */
  ObservableValue<String> placeholder() {
    return placeholder;
  }

  ObservableList<Session> listed() {
    return listed;
  }

  /** Damage that the user has not yet answered. */
  ObservableValue<Optional<Damage>> damage() {
    return damage;
  }

  /** Hears the complete list, during a search too. */
  void onListed(Consumer<List<Session>> listener) {
    onListed = listener;
  }

  void refresh() {
    String words = search.get().strip();
    listing.fetch(
        () -> {
          List<Session> all = sessions.list();
          return new Listing(
              words.isEmpty() ? all : sessions.search(words), all, sessions.damage());
        },
        now -> {
          placeholder.set(
              words.isEmpty() ? Messages.get("sidebar.empty") : Messages.get("sidebar.noMatch"));
          searched.set(words);
          if (!now.found().equals(listed)) {
            listed.setAll(now.found());
          }
          damage.set(now.damage());
          onListed.accept(now.all());
          rescueDrafts(now);
        },
        placeholder::set);
  }

  /** Drafts of sessions that a backup may bring back stay where they are. */
  private void rescueDrafts(Listing now) {
    wasDamaged |= now.damage().isPresent();
    Set<String> known =
        Stream.concat(now.all().stream().map(Session::id), undoable.stream()).collect(toSet());
    if (!wasDamaged && drafts.rescue(known::contains)) {
      background.notices().accept(Messages.get("notice.draftMoved"));
    }
  }

  void restore(Damage found) {
    background.fetch(
        () -> sessions.restoreBackup(found),
        restored -> {
          background.notices().accept(restored.describe());
          refresh();
        });
  }

  void decline(Damage found) {
    background.perform(() -> sessions.declineBackup(found), this::refresh);
  }

  void togglePin(Session session) {
    background.perform(() -> sessions.pin(session, !session.pinned()), this::refresh);
  }

  void rename(Session session, String name, Runnable done) {
    background.perform(
        () -> sessions.rename(session, name),
        () -> {
          done.run();
          refresh();
        });
  }

  /**
   * {@code offerUndo} is given the way to bring it back, which works for {@link
   * Sessions#UNDO_TIME}.
   */
  void delete(Session session, Consumer<Runnable> offerUndo) {
    // Before it is hidden, or a listing could take it for one that was deleted elsewhere.
    undoable.add(session.id());
    background.fetch(
        Executors.callable(() -> sessions.delete(session), true),
        _ -> {
          PauseTransition grace =
              new PauseTransition(
                  javafx.util.Duration.millis((double) Sessions.UNDO_TIME.toMillis()));
          grace.setOnFinished(_ -> purge(session));
          grace.play();
          offerUndo.accept(
              () -> {
                grace.stop();
                undo(session);
              });
          refresh();
        },
        problem -> {
          undoable.remove(session.id());
          background.notices().accept(problem);
        });
  }

  private void purge(Session session) {
    undoable.remove(session.id());
    drafts.forget(session.id());
    background.perform(() -> sessions.purge(session), this::refresh);
  }

  private void undo(Session session) {
    background.perform(
        () -> sessions.restore(session),
        () -> {
          refresh();
          undoable.remove(session.id());
        });
  }

  /** The window is closing, which makes its deletions final. */
  void close() {
    undoable.forEach(drafts::forget);
  }
}
