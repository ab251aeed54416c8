package dev.consilium.desktop.run;

import atlantafx.base.controls.Spacer;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.panel.Finding;
import dev.consilium.run.RunSpec;
import dev.consilium.support.Words;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A finding in the list: what, how serious, from whom to whom, and its fate. */
final class FindingCell extends ListCell<Finding> {
  private final RunSpec spec;
  private final Label id = Views.tag("", "finding-id");
  private final Label parties = Views.label("", "finding-parties");
  private final Label fate = Views.tag("", "finding-fate");
  private final Label text = Views.label("", "finding-text");
  private final VBox content =
      new VBox(3, Views.styled(new HBox(id, parties, new Spacer(), fate), "row"), text);

  FindingCell(RunSpec spec, Consumer<Finding> onOpen) {
    this.spec = spec;
    setPrefWidth(0);
    setOnMouseClicked(_ -> Optional.ofNullable(getItem()).ifPresent(onOpen));
  }

  @Override
  protected void updateItem(@Nullable Finding finding, boolean empty) {
    super.updateItem(finding, empty);
    setGraphic(finding == null ? null : content);
    if (finding != null) {
      id.setText(finding.id() + " " + Words.lower(finding.severity()));
      Views.state(id, finding.severity());
      parties.setText(spec.label(finding.raisedBy()) + " → " + spec.label(finding.target()));
      fate.setText(
          finding.open()
              ? Messages.get("finding.open")
              : finding.dismissal().isEmpty()
                  ? Messages.get("finding.settled")
                  : Messages.get("finding.dismissed"));
      Views.flag(content, "settled", !finding.open());
      content.getStyleClass().setAll("finding");
      text.setText(Words.excerpt(finding.text(), 90));
      setAccessibleText(
          String.join(
              ", ",
              id.getText(),
              parties.getText(),
              finding.open() ? "open" : "settled",
              finding.text()));
    }
  }
}
