package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.LazyView;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Page;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.markdown.MarkdownView;
import dev.consilium.desktop.run.RunViewModel.Tab;
import dev.consilium.report.CostText;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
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

/** One run, live or stored: both are drawn from the same state. */
final class RunView extends VBox implements Page {
  record Parts(
      RunViewModel run,
      SteeringViewModel steering,
      DetailSheets sheets,
      LazyView<AnswerPane> answer,
      LazyView<ProblemPane> problem,
      LazyView<MarkdownView> cost,
      LazyView<SentPane> sent) {}

  @FXML private HBox titleRow;
  @FXML private Label title;
  @FXML private Button addFact;
  @FXML private Button stop;
  @FXML private VBox header;
  @FXML private Label meter;
  @FXML private ToggleGroup pages;
  @FXML private ToggleButton answerTab;
  @FXML private StackPane stage;
  @FXML private ScrollPane experts;

  private final RunViewModel run;
  private final Parts parts;
  private final Stepper stepper = new Stepper();
  private final LazyView<TroubleBar> trouble;
  private final PanelGrid grid;
  private final LazyView<Inspector> inspector;
  private final PollingPainter painter;

  RunView(Parts parts) {
    this.parts = parts;
    run = parts.run();
    trouble = new LazyView<>(() -> new TroubleBar(run.trouble(), run::apply));
    grid = new PanelGrid(parts.sheets(), run.spec().seats());
    inspector =
        Views.styled(
            new LazyView<>(() -> new Inspector(run.snapshot(), parts.sheets())), "inspector");
    painter = new PollingPainter(run::snapshot, paintings());

    Views.load(this);

    header.getChildren().add(1, stepper);
    trouble.setMinHeight(USE_PREF_SIZE);
    // Under the page, where its coming moves nothing that is being read.
    getChildren().add(trouble);
    experts.setContent(grid);
    stage.getChildren().addAll(parts.answer(), parts.problem(), parts.cost(), parts.sent());

    Tabs.bind(pages, run.tab());
    run.tab().subscribe(this::turnTo);
    run.header().subscribe(this::showHeader);
    run.answerIsNews()
        .subscribe(
            news ->
                answerTab.setText(
                    news ? Messages.get("run.answerReady") : Messages.get("run.answer")));
    run.answerIsNews().subscribe(news -> Views.flag(answerTab, "news", news));
    run.trouble().subscribe(this::showTrouble);
    run.stored().subscribe(_ -> painter.repaint());
  }

  private List<Consumer<RunSnapshot>> paintings() {
    List<Consumer<RunSnapshot>> all =
        new ArrayList<>(
            List.of(run::update, this::paintStage, snapshot -> inspector.get().show(snapshot)));
    for (LazyView<ExpertPanel> panel : grid.panels()) {
      all.add(
          snapshot -> {
            if (experts.isVisible()) {
              panel.get().show(snapshot);
            }
          });
    }
    return all;
  }

  private void turnTo(Tab tab) {
    parts.answer().setVisible(tab == Tab.ANSWER);
    experts.setVisible(tab == Tab.EXPERTS);
    parts.problem().setVisible(tab == Tab.PROBLEM);
    parts.cost().setVisible(tab == Tab.COST);
    parts.sent().setVisible(tab == Tab.SENT);
    painter.repaint();
  }

  private void showHeader(RunHeader now) {
    title.setText(now.title());
    stepper.show(now.phases());
    meter.setText(now.meter());
    Views.show(stop, now.canStop());
    Views.show(addFact, now.canAddFact());
  }

  /** Most runs have none, and never build the bar. */
  private void showTrouble(Trouble now) {
    Views.show(trouble, !now.text().isEmpty());
    if (trouble.isVisible()) {
      var _ = trouble.get();
    }
  }

  private void paintStage(RunSnapshot snapshot) {
    switch (run.tab().getValue()) {
      case ANSWER -> parts.answer().get().show(snapshot);
      case COST -> parts.cost().get().setText(CostText.of(snapshot.run()));
      case SENT -> parts.sent().get().show(snapshot.run());
      case PROBLEM -> {
        var _ = parts.problem().get();
      }
      case EXPERTS -> {
        // Each panel is painted in a turn of its own.
      }
    }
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
    titleRow.getChildren().addAll(titleRow.getChildren().indexOf(addFact), List.of(tools));
  }

  @Override
  public void reload() {
    run.reload();
  }

  @Override
  public List<Passage> passages() {
    return run.passages();
  }

  @FXML
  @Override
  public void stop() {
    run.stop();
  }

  @FXML
  void addFact() {
    parts.steering().addFact();
  }

  @Override
  public void dispose() {
    painter.dispose();
    grid.panels().forEach(panel -> panel.ifBuilt(ExpertPanel::dispose));
    parts.answer().ifBuilt(AnswerPane::dispose);
    parts.problem().ifBuilt(ProblemPane::dispose);
    parts.cost().ifBuilt(MarkdownView::dispose);
    parts.sent().ifBuilt(SentPane::dispose);
  }
}
