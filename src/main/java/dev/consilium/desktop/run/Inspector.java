package dev.consilium.desktop.run;

import static java.util.Comparator.comparing;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.panel.Finding;
import dev.consilium.panel.Round;
import dev.consilium.panel.Score;
import dev.consilium.run.RunSpec;
import java.util.List;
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

  private final ReviewGraph graph;
  private final VoteHeatmap heatmap;
  private final ApprovalBar bar;
  private Frame frame;
  private int roundsBack;
  private List<Finding> listed = List.of();

  Inspector(Frame first, Details details) {
    frame = first;
    RunSpec spec = first.run().spec();
    graph = new ReviewGraph(spec.seats(), details::open);
    heatmap = new VoteHeatmap(spec.seats(), details::open);
    bar = new ApprovalBar(spec.threshold());
    Views.load(this);
    graphSection.getChildren().add(1, graph);
    graph.setMinHeight(100);
    voteSection.getChildren().add(1, heatmap);
    total.getChildren().addFirst(bar);
    HBox.setHgrow(bar, Priority.ALWAYS);
    findings.setCellFactory(_ -> new FindingCell(spec, details::open));
    findings.setOnKeyPressed(
        key -> {
          if (key.getCode() == KeyCode.ENTER) {
            Optional.ofNullable(findings.getSelectionModel().getSelectedItem())
                .ifPresent(details::open);
          }
        });
  }

  void show(Frame now) {
    frame = now;
    List<Round> all = now.run().deliberation().rounds();
    Round round = all.get(Math.max(0, all.size() - 1 - roundsBack));
    Views.show(rounds, all.size() > 1);
    roundName.setText(Messages.get("panel.round", round.number()));
    earlier.setDisable(round.number() == 1);
    later.setDisable(roundsBack == 0);
    reviewCount.setText(graph.show(now, round));
    heatmap.show(now, round);
    bar.show(round.score());
    approval.setText(
        Messages.get(
            "inspector.approval",
            round.score().percent(),
            Score.percent(now.run().spec().threshold())));
    showFindings(now.run().findings().all());
  }

  private void showFindings(List<Finding> all) {
    if (all.equals(listed)) {
      return;
    }
    listed = all;
    List<Finding> worstFirst =
        all.stream()
            .sorted(comparing(Finding::open).thenComparing(Finding::severity).reversed())
            .toList();
    findings.getItems().setAll(worstFirst);
    findingCount.setText(
        Messages.get(
            "inspector.findingCount", all.stream().filter(Finding::open).count(), all.size()));
  }

  @FXML
  void showEarlier() {
    roundsBack++;
    show(frame);
  }

  @FXML
  void showLater() {
    roundsBack--;
    show(frame);
  }
}
