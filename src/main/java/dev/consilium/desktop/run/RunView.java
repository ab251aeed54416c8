package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Desk;
import dev.consilium.desktop.kit.LazyView;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Page;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.markdown.MarkdownView;
import dev.consilium.models.Activity;
import dev.consilium.panel.PanelRun;
import dev.consilium.panel.PanelState;
import dev.consilium.report.CallText;
import dev.consilium.report.CostText;
import dev.consilium.report.OutcomeText;
import dev.consilium.run.CallKey;
import dev.consilium.run.Progress;
import dev.consilium.run.RunSpec;
import dev.consilium.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** One run, live or stored: both are drawn from the same state. */
public final class RunView extends VBox implements Page {
  @FXML private HBox titleRow;
  @FXML private Label title;
  @FXML private Button addFact;
  @FXML private Button stop;
  @FXML private HBox progressRow;
  @FXML private Label meter;
  @FXML private ToggleGroup pages;
  @FXML private ToggleButton answerTab;
  @FXML private ToggleButton expertsTab;
  @FXML private ToggleButton problemTab;
  @FXML private ToggleButton costTab;

  @FXML private StackPane stage;
  @FXML private ScrollPane experts;

  private final Stepper stepper = new Stepper();
  private final TroubleBar trouble;
  private final RunActions actions;
  private boolean followsLive;
  private final PanelGrid grid;
  private final LazyView<AnswerPane> answer;
  private final LazyView<ProblemPane> problem;
  private final LazyView<MarkdownView> cost;
  private final Desk desk;

  private final LazyView<Inspector> inspector;
  private final Painter painter;
  private PanelState stored;
  private final @Nullable PanelRun live;

  public RunView(
      Desk desk,
      String session,
      PanelState stored,
      @Nullable PanelRun live,
      Consumer<PanelRun> onContinued) {
    this.desk = desk;

    cost =
        new LazyView<>(
            () -> Views.styled(new MarkdownView(desk::follow), "reading", "problem-text"));
    this.stored = stored;
    this.live = live;
    RunSpec spec = stored.spec();
    followsLive = live != null;
    actions = new RunActions(desk, session, this::frame, live, onContinued, this::showStored);
    Details details = new Details(actions);
    trouble = new TroubleBar(actions::goOn);
    grid = new PanelGrid(details, spec.seats());
    answer = new LazyView<>(() -> new AnswerPane(actions, details));
    problem = new LazyView<>(() -> new ProblemPane(desk, spec));
    inspector = Views.styled(new LazyView<>(() -> new Inspector(frame(), details)), "inspector");
    List<Consumer<Frame>> parts =
        new ArrayList<>(
            List.of(this::showHeader, this::showStage, frame -> inspector.get().show(frame)));
    grid.panels()
        .forEach(
            panel ->
                parts.add(
                    frame -> {
                      if (expertsTab.isSelected()) {
                        panel.get().show(frame);
                      }
                    }));
    painter = new Painter(this::frame, parts);

    Views.load(this);
    title.setText(Words.excerpt(spec.problem(), 200));
    pages.selectedToggleProperty().subscribe(painter::repaint);
    progressRow.getChildren().addFirst(stepper);
    getChildren().add(1, trouble);
    experts.setContent(grid);
    stage.getChildren().addAll(answer, problem, cost);
    cost.visibleProperty().bind(costTab.selectedProperty());

    answer.visibleProperty().bind(answerTab.selectedProperty());
    experts.visibleProperty().bind(expertsTab.selectedProperty());
    problem.visibleProperty().bind(problemTab.selectedProperty());
    answerTab.setDisable(true);
    Views.keepOneSelected(pages);
    showHeader(frame());
    painter.repaint();
  }

  @Override
  public Region content() {
    return this;
  }

  /** A run that another process is making is seen a call at a time, as each is stored. */
  @Override
  public void reload() {
    problem.ifBuilt(ProblemPane::reload);
    if (!followsLive
        || (live != null && live.result().isDone() && live.state().unsavedWarning().isEmpty())) {
      desk.fetch(() -> desk.consilium().run(stored.spec().id()), this::showStored, _ -> {});
    }
  }

  private void showStored(PanelState now) {
    followsLive = false;
    stored = now;
    painter.repaint();
  }

  @Override
  public void addTools(Node... tools) {
    titleRow.getChildren().addAll(titleRow.getChildren().indexOf(addFact), List.of(tools));
  }

  @Override
  public Region inspector() {
    return inspector;
  }

  private Frame frame() {
    if (live == null || !followsLive) {
      return new Frame(stored, Map.of());
    }
    // In this order a call that lands meanwhile is in both, never in neither.
    Map<CallKey, Activity> activity = live.activity();
    return new Frame(live.state(), activity);
  }

  private void showHeader(Frame frame) {
    PanelState run = frame.run();
    Progress progress = Progress.of(run);
    stepper.show(frame, progress);
    meter.setText(
        Messages.get(
            "run.meter",
            progress.round(),
            run.mostRounds(),
            Words.clock(run.elapsed()),
            run.bill().cost()));
    Views.show(stop, followsLive && frame.isRunning());
    Views.show(addFact, stop.isVisible() && run.deliberation().chosen().isEmpty());
    trouble.show(frame);

    boolean hasAnswer = AnswerPane.hasAnswer(frame);
    if (hasAnswer == answerTab.isDisable()) {
      answerTab.setDisable(!hasAnswer);
      (hasAnswer ? answerTab : expertsTab).setSelected(true);
    }
  }

  private void showStage(Frame frame) {
    if (answerTab.isSelected()) {
      answer.get().show(frame);
    } else if (costTab.isSelected()) {
      cost.get().setText(CostText.of(frame.run()));
    } else if (problemTab.isSelected()) {
      var _ = problem.get();
    }
  }

  @Override
  public List<Passage> passages() {
    PanelState run = frame().run();
    CallText text = new CallText(run);
    Stream<Passage> calls =
        run.replies().keySet().stream()
            .map(
                call ->
                    new Passage(
                        StringUtils.stripEnd(OutcomeText.describe(run.spec(), call), ","),
                        text.of(call)));
    return Stream.concat(
            Stream.of(new Passage(Messages.get("run.problem"), run.spec().problem())), calls)
        .toList();
  }

  @FXML
  @Override
  public void stop() {
    if (live != null) {
      live.stop();
    }
  }

  @FXML
  void addFact() {
    actions.addFact();
  }

  @Override
  public void dispose() {
    painter.dispose();
    grid.panels().forEach(panel -> panel.ifBuilt(ExpertPanel::dispose));
    answer.ifBuilt(AnswerPane::dispose);
    problem.ifBuilt(ProblemPane::dispose);
    cost.ifBuilt(MarkdownView::dispose);
  }
}
