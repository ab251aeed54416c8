package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.markdown.MarkdownView;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** Shows a {@link Comparison}: an invitation at first, and then two columns. */
final class ComparisonPane extends StackPane {
  @FXML private VBox invitation;
  @FXML private Label invitationLead;
  @FXML private Button compare;
  @FXML private HBox columns;
  @FXML private VBox panelColumn;
  @FXML private Label panelTitle;
  @FXML private VBox singleColumn;
  @FXML private Label singleTitle;

  private final MarkdownView panel;
  private final MarkdownView single;

  ComparisonPane(DetailSheets sheets, Runnable onStart) {
    Views.load(this);
    panel = fill(panelColumn, sheets.view());
    single = fill(singleColumn, sheets.view());
    single.setId("single");
    compare.setOnAction(_ -> onStart.run());
  }

  private static MarkdownView fill(VBox column, MarkdownView text) {
    VBox.setVgrow(text, Priority.ALWAYS);
    column.getChildren().add(text);
    return text;
  }

  void show(Comparison comparison) {
    Comparison.Columns both = comparison.columns();
    invitationLead.setText(comparison.lead());
    compare.setDisable(!comparison.canStart());
    invitation.setVisible(both == null);
    columns.setVisible(both != null);
    if (both != null) {
      panelTitle.setText(both.panelTitle());
      panel.setText(both.panel());
      singleTitle.setText(both.singleTitle());
      single.setText(both.single());
    }
  }

  void dispose() {
    panel.dispose();
    single.dispose();
  }
}
