package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.panel.Round;
import dev.consilium.panel.Score;
import dev.consilium.run.RunSpec;
import java.util.Optional;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** The column beside a run: its reviews, ratings, votes and findings. It scrolls if it must. */
final class Inspector extends ScrollPane {
  @FXML private VBox graphSection;
  @FXML private VBox optionSection;
  @FXML private VBox voteSection;
  @FXML private HBox rounds;
  @FXML private HBox total;
  @FXML private Button earlier;
  @FXML private Button later;
  @FXML private Label roundName;
  @FXML private Label reviewCount;
  @FXML private Label approval;
  @FXML private Label findingCount;
  @FXML private ListView<InspectorViewModel.Row> findings;

  private final InspectorViewModel model = new InspectorViewModel();
  private final ReviewGraph graph;
  private final FirstTakeReviews firstTake;
  private final Heatmap options;
  private final Heatmap votes;
  private final ApprovalBar bar;
  private RunSnapshot snapshot;

  Inspector(RunSnapshot first, DetailSheets sheets) {
    snapshot = first;
    RunSpec spec = first.run().spec();
    graph = new ReviewGraph(spec.seats(), sheets::open);
    firstTake = new FirstTakeReviews(sheets);
    options = new Heatmap(sheets::open);
    votes = new Heatmap(sheets::open);
    bar = new ApprovalBar(spec.threshold());
    Views.load(this);
    graphSection.getChildren().add(1, graph);
    graph.setMinHeight(Math.min(160, graph.prefHeight(-1)));
    graphSection.getChildren().add(firstTake);
    optionSection.getChildren().add(options);
    voteSection.getChildren().add(1, votes);
    total.getChildren().addFirst(bar);
    HBox.setHgrow(bar, Priority.ALWAYS);
    model.worstFirst().subscribe(all -> findings.getItems().setAll(all));
    findingCount.textProperty().bind(model.findingCount());
    findings.setCellFactory(_ -> new FindingCell(sheets::open));
    findings.setOnKeyPressed(
        key -> {
          if (key.getCode() == KeyCode.ENTER) {
            Optional.ofNullable(findings.getSelectionModel().getSelectedItem())
                .ifPresent(row -> sheets.open(row.point()));
          }
        });
  }

  void show(RunSnapshot now) {
    snapshot = now;
    Round round = model.update(now.run());
    Views.show(rounds, now.run().deliberation().rounds().size() > 1);
    roundName.setText(Messages.get("panel.round", round.number()));
    earlier.setDisable(round.number() == 1);
    later.setDisable(model.isAtLatestRound());
    reviewCount.setText(graph.show(now, round));
    firstTake.show(now);
    Verdicts verdicts = new Verdicts(now);
    Heatmap.Grid rated = verdicts.options();
    Views.show(optionSection, !rated.rows().isEmpty());
    options.show(rated);
    votes.show(verdicts.votes(round));
    bar.show(round.score());
    approval.setText(
        Messages.get(
            "inspector.approval",
            round.score().percent(),
            Score.percent(now.run().spec().threshold())));
  }

  @FXML
  void showEarlier() {
    model.showEarlier();
    show(snapshot);
  }

  @FXML
  void showLater() {
    model.showLater();
    show(snapshot);
  }
}
