package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Offstage;
import dev.consilium.desktop.kit.Page;
import dev.consilium.desktop.kit.Scroller;
import dev.consilium.desktop.kit.Views;
import dev.consilium.panel.PanelRun;
import dev.consilium.panel.PanelState;
import dev.consilium.report.AnswerText;
import dev.consilium.report.Snippet;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** A session's page: all its runs in one column, under a header for the one that is active. */
public final class ThreadView extends VBox implements Page {
  /** Below this width some buttons give up their words. */
  private static final double NARROW = 620;

  @FXML private StackPane stage;
  @FXML private Scroller thread;
  @FXML private HBox ready;
  @FXML private Label readyHeadline;
  @FXML private Label readyDetail;
  @FXML private Button seeChanges;
  @FXML private VBox pinned;

  private final String session;
  private final RunPages pages;
  private final Turns turns;
  private final ThreadHeader header;
  private final Workings workings = new Workings();
  private final PauseTransition lull = new PauseTransition(Duration.millis(250));

  /** The turn that is running, or else the one that was opened last. */
  private final ObjectProperty<TurnView> active = new SimpleObjectProperty<>();

  private final ObservableValue<Boolean> atWork =
      active.flatMap(TurnView::provisional).orElse(false);

  ThreadView(
      String session, RunPages pages, BiFunction<PanelState, @Nullable PanelRun, Turn> wiring) {
    this.session = session;
    this.pages = pages;
    Views.load(this);
    turns =
        new Turns(
            thread,
            pages,
            (state, live) -> new TurnView(wiring.apply(state, live), thread, this::toggleProcess),
            view -> view.equals(active.get()) || workings.isOf(view.turn()));
    ObservableValue<Boolean> isNarrow =
        widthProperty().map(width -> width.doubleValue() > 0 && width.doubleValue() < NARROW);
    isNarrow.subscribe(narrow -> Views.flag(this, "narrow", narrow));
    header = new ThreadHeader(active, atWork, isNarrow, workings);
    getChildren().addFirst(header);
    bindWorkings();
    active.flatMap(TurnView::waiting).orElse(Optional.empty()).subscribe(this::offer);
    Offstage.untilShown(ready);
    // Under the column, where its coming moves nothing that is being read.
    active.subscribe(
        (before, now) -> {
          Optional.ofNullable(before).ifPresent(TurnView::deactivate);
          pinned.getChildren().setAll(now.activate());
        });
  }

  private void bindWorkings() {
    workings.panels().subscribe(this::cover);
    lull.setOnFinished(_ -> turns.inView().ifPresent(view -> workings.show(view.turn())));
    thread.onScrolled(
        () -> {
          active.get().scrolled();
          lull.playFromStart();
        });
  }

  private void cover(@Nullable ExpertPanels panels) {
    stage.getChildren().removeIf(ExpertPanels.class::isInstance);
    if (panels != null) {
      lull.stop();
      stage.getChildren().add(1, panels);
    }
    thread.setVisible(panels == null);
  }

  private void offer(Optional<Banner> waiting) {
    ready.setVisible(waiting.isPresent());
    waiting.ifPresent(
        banner -> {
          readyHeadline.setText(banner.headline());
          readyDetail.setText(banner.detail());
          Views.show(seeChanges, Aspect.CHANGES.isOffered(run().snapshot().answered()));
        });
  }

  private void toggleProcess(TurnView view) {
    boolean isShown = workings.open().get() && workings.isOf(view.turn());
    workings.show(view.turn());
    workings.open().set(!isShown);
  }

  public boolean isOf(String other) {
    return session.equals(other);
  }

  /**
   * Brings one run into view, and keeps everything else as it is.
   *
   * @param all the ids of the session's runs, oldest first
   * @param live the run, if this window is working on it
   */
  public void show(List<String> all, PanelState state, @Nullable PanelRun live) {
    turns.list(all);
    lull.stop();
    workings.closePanels();
    TurnView view = turns.show(state, live);
    workings.show(view.turn());
    if (live != null || !header.canStop()) {
      active.set(view);
    }
    if (!header.hasTitle()) {
      entitle(AnswerText.title(state));
    }
  }

  private RunViewModel run() {
    return active.get().turn().run();
  }

  @Override
  public Region content() {
    return this;
  }

  @Override
  public Region inspector() {
    return workings.side();
  }

  @Override
  public BooleanProperty inspectorOpen() {
    return workings.open();
  }

  /** While the panel works and until its answer is read, and beside the full panels. */
  @Override
  public ObservableValue<Boolean> wantsInspector() {
    return atWork.flatMap(working -> workings.panels().map(_ -> true).orElse(working));
  }

  @Override
  public void entitle(String name) {
    header.entitle(name);
  }

  @Override
  public void addTools(Node... tools) {
    header.addTools(tools);
  }

  /** Only what is in view or running is read again, since a run stores something at every call. */
  @Override
  public void reload() {
    turns
        .built()
        .filter(view -> view.equals(active.get()) || thread.inView(view) > 0)
        .forEach(view -> view.turn().run().reload());
  }

  @Override
  public void passages(Consumer<List<Passage>> use) {
    PanelState own = run().snapshot().run();
    List<String> ids =
        Stream.concat(Stream.of(own.spec().id()), turns.ids().reversed().stream())
            .distinct()
            .toList();
    pages
        .background()
        .fetch(
            () ->
                ids.stream()
                    .flatMap(
                        id ->
                            id.equals(own.spec().id())
                                ? Stream.of(own)
                                : pages.runs().find(id).stream())
                    .flatMap(each -> RunViewModel.passages(each).stream())
                    .toList(),
            use);
  }

  @Override
  public Node unfold(Snippet match) {
    return turns
        .built()
        .filter(view -> workings.isOf(view.turn()))
        .findFirst()
        .map(view -> view.unfold(match))
        .orElse(this);
  }

  /** For the keys that turn the page while the focus is in the box under it. */
  public void page(boolean down) {
    thread.page(down);
  }

  @Override
  public void stop() {
    run().stop();
  }

  /** Leaves the experts' panels, if they are in view. */
  public void back() {
    workings.closePanels();
  }

  @FXML
  void readAnswer() {
    back();
    active.get().readAnswer();
  }

  @FXML
  public void seeChanges() {
    back();
    active.get().seeChanges();
  }

  @Override
  public void dispose() {
    lull.stop();
    workings.dispose();
    turns.dispose();
  }
}
