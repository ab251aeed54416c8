package dev.consilium.desktop.attach;

import dev.consilium.desktop.drafts.Draft;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.drafts.RepositoryChoice;
import dev.consilium.desktop.kit.Background;
import dev.consilium.desktop.kit.Latest;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.repository.Change;
import dev.consilium.repository.Codebase;
import dev.consilium.repository.Repositories;
import dev.consilium.support.Words;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.binding.BooleanExpression;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The repository of the problem being written: its draft's own, or else its session's. */
public final class RepositoryViewModel {
  /** {@code detail} is the line under its name, and {@code about} the whole story. */
  record Chip(
      RepositoryChoice choice,
      String detail,
      String about,
      State state,
      boolean isInGit,
      boolean canBeFiles) {}

  enum State {
    READING,
    READ,
    REFUSED,
    UNUSED
  }

  /** What came of reading a choice; no codebase if the request was refused. */
  private record Reading(RepositoryChoice of, Optional<Codebase> codebase) {}

  private final Repositories repositories;
  private final Drafts drafts;
  private final Background background;
  private final Latest<Boolean> askingGit = new Latest<>();
  private final ObjectProperty<Optional<RepositoryChoice>> choice =
      new SimpleObjectProperty<>(Optional.empty());
  private final ObjectProperty<Optional<Chip>> chip = new SimpleObjectProperty<>(Optional.empty());
  private final BooleanProperty wanted = new SimpleBooleanProperty();
  private final BooleanProperty unread = new SimpleBooleanProperty();
  private final BooleanProperty sending = new SimpleBooleanProperty();
  private String session = Drafts.NEW;
  private Optional<Codebase> inherited = Optional.empty();
  private Optional<Reading> reading = Optional.empty();
  private boolean isInGit;

  RepositoryViewModel(Repositories repositories, Drafts drafts, Background background) {
    this.repositories = repositories;
    this.drafts = drafts;
    this.background = background;
    wanted.subscribe(this::update);
    sending.subscribe(this::update);
  }

  void show(String next, Optional<Codebase> ofSession) {
    session = next;
    inherited = ofSession;
    reading = Optional.empty();
    update();
  }

  /** Call it when the draft has changed. */
  void update() {
    Draft draft = drafts.of(session);
    Optional<RepositoryChoice> now =
        draft.repository() == null ? inherited.map(RepositoryChoice::of) : draft.ownRepository();
    if (!now.map(RepositoryChoice::folder).equals(choice.get().map(RepositoryChoice::folder))) {
      isInGit = false;
      now.ifPresent(this::askGit);
    }
    reading = reading.filter(last -> now.equals(Optional.of(last.of())));
    unread.set(wanted.get() && isOwn() && reading.isEmpty());
    choice.set(now);
    chip.set(now.map(this::describe));
  }

  private void askGit(RepositoryChoice chosen) {
    askingGit.fetch(
        () -> repositories.branches(chosen.path()).isPresent(),
        known -> {
          isInGit = known;
          update();
        },
        _ -> {});
  }

  private Chip describe(RepositoryChoice chosen) {
    Optional<Codebase> known = reading.isPresent() ? reading.get().codebase() : inherited;
    State state =
        !wanted.get()
            ? State.UNUSED
            : unread.get() || sending.get()
                ? State.READING
                : known.isPresent() ? State.READ : State.REFUSED;
    String detail =
        switch (state) {
          case READING -> Messages.get("repository.reading");
          case READ -> size(known.orElseThrow());
          case REFUSED -> Messages.get("repository.refused");
          case UNUSED -> Messages.get("repository.unused");
        };
    String about =
        chosen.folder()
            + known
                .filter(_ -> state == State.READ)
                .map(codebase -> "\n" + codebase.title() + ": " + codebase.summary() + ".")
                .orElse("");
    return new Chip(
        chosen, detail, about, state, isInGit || chosen.range() != null, inherited.isEmpty());
  }

  /** Such as "1,200 files, read as needed · 3 changed". */
  static String size(Codebase codebase) {
    String files = Words.count(codebase.files(), "file");
    Change change = codebase.change();
    return switch (codebase.reach()) {
          case CHANGE -> Messages.get("repository.onlyChange");
          case WHOLE -> Messages.get("repository.whole", files);
          case MAP -> Messages.get("repository.mapped", files);
        }
        + (change == null ? "" : " · " + Messages.get("repository.changed", change.files().size()));
  }

  /** Takes what the estimate of {@code of} found, which is nothing if it was refused. */
  public void found(RepositoryChoice of, Optional<Codebase> codebase) {
    reading = Optional.of(new Reading(of, codebase));
    update();
  }

  /** Forgets what was found in it, which may no longer hold. */
  public void reread() {
    reading = Optional.empty();
    update();
  }

  /** Null reviews no change. */
  public void review(@Nullable String range) {
    choice
        .get()
        .ifPresent(
            now ->
                drafts.change(
                    session,
                    draft -> draft.withRepository(new RepositoryChoice(now.folder(), range))));
  }

  public void leaveOut() {
    drafts.change(
        session,
        draft -> draft.withRepository(inherited.isPresent() ? RepositoryChoice.NONE : null));
  }

  /** Lists the branches as they are now. */
  void withBranches(Consumer<BranchesViewModel> use) {
    choice
        .get()
        .ifPresent(
            now ->
                background.fetch(
                    () ->
                        repositories
                            .branches(now.path())
                            .orElse(new Repositories.Branches("", List.of())),
                    branches -> use.accept(new BranchesViewModel(branches, now.range()))));
  }

  /** Whether it was chosen for this draft, and not inherited. */
  public boolean isOwn() {
    return drafts.of(session).ownRepository().isPresent();
  }

  public ObservableValue<Optional<RepositoryChoice>> choice() {
    return choice;
  }

  ObservableValue<Optional<Chip>> chip() {
    return chip;
  }

  /** Set it while what is being written can take a repository, as only a panel can. */
  public BooleanProperty wanted() {
    return wanted;
  }

  /** Set it while a run is starting, which reads the repository again. */
  public BooleanProperty sending() {
    return sending;
  }

  /** True from a choice until what was {@link #found} in it is known. */
  public BooleanExpression unread() {
    return unread;
  }
}
