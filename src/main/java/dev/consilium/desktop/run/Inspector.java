package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.LazyView;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Pacer;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.run.InspectorViewModel.Page;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Round;
import dev.consilium.panel.Score;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The column beside a run: its reviews, votes and ratings as pictures, and its findings. */
final class Inspector extends VBox {
  @FXML private ToggleGroup pages;
  @FXML private StackPane body;
  @FXML private ScrollPane pictures;
  @FXML private VBox sections;
  @FXML private VBox graphSection;
  @FXML private VBox optionSection;
  @FXML private VBox voteSection;
  @FXML private HBox voteLegend;
  @FXML private HBox rounds;
  @FXML private HBox total;
  @FXML private Button earlier;
  @FXML private Button later;
  @FXML private Label roundName;
  @FXML private Label reviewCount;
  @FXML private Label approval;
  @FXML private Label findingCount;

  private final InspectorViewModel model = new InspectorViewModel();
  private final ReviewGraph graph;
  private final ReviewLegend legend;
  private final FirstTakeReviews firstTake;
  private final Heatmap options;
  private final Heatmap votes;
  private final ApprovalBar bar;
  private final LazyView<FindingsPane> findings;
  private final List<Runnable> paintings;
  private final Deque<Runnable> due = new ArrayDeque<>();
  private RunSnapshot snapshot;

  Inspector(RunSnapshot first, DetailSheets sheets) {
    snapshot = first;
    graph =
        new ReviewGraph(
            first.run(), Reviews.of(first, model.round(first.run())).isCrowd(), sheets::open);
    legend = new ReviewLegend(graph::showOnly);
    firstTake = new FirstTakeReviews(sheets);
    options = new Heatmap(sheets::open);
    votes = new Heatmap(sheets::open);
    bar = new ApprovalBar(first.run().spec().threshold());
    findings = new LazyView<>(() -> new FindingsPane(snapshot.run(), sheets::open));
    Views.load(this);
    Views.keepNoPicture(pictures);
    graphSection.getChildren().addAll(graph, legend);
    voteLegend.getChildren().addAll(Heatmap.legend());
    voteSection.getChildren().add(1, votes);
    optionSection.getChildren().add(options);
    sections.getChildren().add(firstTake);
    total.getChildren().addFirst(bar);
    HBox.setHgrow(bar, Priority.ALWAYS);
    body.getChildren().add(findings);
    paintings =
        List.of(
            this::paintReviews,
            picture(() -> firstTake.show(snapshot)),
            picture(this::paintOptions),
            picture(this::paintRound));
    Tabs.bind(pages, model.page);
    model.page.subscribe((_, _) -> paint());
  }

  /** Paints one section, and begins again at the first if the run has changed. */
  Pacer.Left paintNext(Supplier<RunSnapshot> source) {
    if (due.isEmpty()) {
      snapshot = source.get();
      graph.animate();
      if (model.takeIn(snapshot)) {
        due.addAll(paintings);
      }
    }
    Optional.ofNullable(due.poll()).ifPresent(Runnable::run);
    return due.isEmpty() ? Pacer.Left.NOTHING : Pacer.Left.MORE;
  }

  private void paint() {
    paintings.forEach(Runnable::run);
  }

  /** Only the page in view is painted. */
  private Runnable picture(Runnable painting) {
    return () -> {
      if (pictures.isVisible()) {
        painting.run();
      }
    };
  }

  private void paintReviews() {
    PanelState run = snapshot.run();
    Round round = model.round(run);
    Reviews reviews = Reviews.of(snapshot, round);
    boolean isPictures = model.page.get() == Page.PICTURES;
    reviewCount.setText(reviews.progress());
    findingCount.setText(InspectorViewModel.findingCount(run));
    pictures.setVisible(isPictures);
    Views.show(findings, !isPictures);
    if (isPictures) {
      graph.show(run, round, reviews);
      legend.show(reviews);
    } else {
      findings.get().show(run);
    }
  }

  private void paintOptions() {
    Heatmap.Grid rated = new Verdicts(snapshot).options();
    Views.show(optionSection, !rated.rows().isEmpty());
    options.show(rated);
  }

  private void paintRound() {
    PanelState run = snapshot.run();
    Round round = model.round(run);
    Views.show(rounds, run.deliberation().rounds().size() > 1);
    roundName.setText(Messages.get("panel.round", round.number()));
    earlier.setDisable(round.number() == 1);
    later.setDisable(model.isAtLatestRound());
    votes.show(new Verdicts(snapshot).votes(round));
    bar.show(round.score());
    String needed = Score.percent(run.spec().threshold());
    approval.setText(
        round.score().votes() == 0
            ? Messages.get("inspector.needed", needed)
            : Messages.get("inspector.approval", round.score().percent(), needed));
  }

  @FXML
  void showEarlier() {
    model.showEarlier();
    paint();
  }

  @FXML
  void showLater() {
    model.showLater();
    paint();
  }
}
