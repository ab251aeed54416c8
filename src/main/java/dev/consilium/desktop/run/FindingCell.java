package dev.consilium.desktop.run;

import atlantafx.base.controls.Spacer;
import dev.consilium.desktop.kit.Views;
import dev.consilium.panel.Finding;
import dev.consilium.report.Points;
import dev.consilium.support.Words;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A point in the list of findings: what, how serious, from whom to whom, and its fate. */
final class FindingCell extends ListCell<InspectorViewModel.Row> {

  private final Label id = Views.tag("", "finding-id");
  private final Label parties = Views.label("", "finding-parties");
  private final Label fate = Views.tag("", "finding-fate");
  private final Label text = Views.label("", "finding-text");
  private final VBox content =
      new VBox(3, Views.styled(new HBox(id, parties, new Spacer(), fate), "row"), text);

  FindingCell(Consumer<Points.Point> onOpen) {
    setPrefWidth(0);
    setOnMouseClicked(
        _ -> Optional.ofNullable(getItem()).map(InspectorViewModel.Row::point).ifPresent(onOpen));
  }

  @Override
  protected void updateItem(InspectorViewModel.@Nullable Row row, boolean empty) {
    super.updateItem(row, empty);
    setGraphic(row == null ? null : content);
    if (row != null) {
      Finding lead = row.point().lead();
      int count = row.point().findings().size();
      id.setText(
          count == 1
              ? lead.id() + " " + Words.lower(lead.severity())
              : Words.lower(lead.severity()) + " ×" + count);
      Views.state(id, lead.severity());
      parties.setText(row.parties());
      fate.setText(row.fate());
      Views.flag(content, "settled", !row.isOpen());
      content.getStyleClass().setAll("finding");
      text.setText(Words.excerpt(row.text(), 90));
      setAccessibleText(
          String.join(", ", id.getText(), row.parties(), row.fate(), Words.line(row.text())));
    }
  }
}
