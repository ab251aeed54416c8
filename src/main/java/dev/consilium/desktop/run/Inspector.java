package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.panel.Finding;
import dev.consilium.panel.Round;
import dev.consilium.panel.Score;
import dev.consilium.run.RunSpec;
import java.util.Optional;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** The column beside a run: its review graph, vote heatmap and findings. */
final class Inspector extends VBox {
  @FXML private VBox graphSection;
  @FXML private VBox voteSection;
  @FXML private HBox rounds;
  @FXML private HBox total;
  @FXML private Button earlier;
  @FXML private Button later;
  @FXML private Label roundName;
  @FXML private Label reviewCount;
  @FXML private Label approval;
  @FXML private Label findingCount;
  @FXML private ListView<Finding> findings;

  private final InspectorViewModel model = new InspectorViewModel();
  private final ReviewGraph graph;
  private final VoteHeatmap heatmap;
  private final ApprovalBar bar;
  private RunSnapshot snapshot;

  Inspector(RunSnapshot first, DetailSheets sheets) {
    snapshot = first;
    RunSpec spec = first.run().spec();
    graph = new ReviewGraph(spec.seats(), sheets::open);
    heatmap = new VoteHeatmap(spec.seats(), sheets::open);
    bar = new ApprovalBar(spec.threshold());
    Views.load(this);
    graphSection.getChildren().add(1, graph);
    graph.setMinHeight(100);
    voteSection.getChildren().add(1, heatmap);
    total.getChildren().addFirst(bar);
    HBox.setHgrow(bar, Priority.ALWAYS);
    model.worstFirst().subscribe(all -> findings.getItems().setAll(all));
    findingCount.textProperty().bind(model.findingCount());
    findings.setCellFactory(_ -> new FindingCell(spec, sheets::open));
    findings.setOnKeyPressed(
        key -> {
          if (key.getCode() == KeyCode.ENTER) {
            Optional.ofNullable(findings.getSelectionModel().getSelectedItem())
                .ifPresent(sheets::open);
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
    heatmap.show(now, round);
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
