package dev.consilium.desktop.shell;

import atlantafx.base.controls.Spacer;
import dev.consilium.desktop.kit.Views;
import dev.consilium.run.RunSummary;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A past or running consultation in the sidebar. */
final class RunCell extends ListCell<RunSummary> {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("HH:mm", Locale.ENGLISH);
  private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("d MMM", Locale.ENGLISH);

  private final Label title = Views.label("", "entry-title");
  private final Region dot = Views.styled(new Region(), "dot");
  private final Label outcome = Views.label("", "footnote");
  private final Label when = Views.tag("", "footnote");
  private final VBox content =
      new VBox(3, title, Views.styled(new HBox(dot, outcome, new Spacer(), when), "row"));

  RunCell() {
    setPrefWidth(0);
    content.setAlignment(Pos.CENTER_LEFT);
  }

  @Override
  protected void updateItem(@Nullable RunSummary run, boolean empty) {
    super.updateItem(run, empty);
    setGraphic(run == null ? null : content);
    if (run != null) {
      title.setText(run.title());
      outcome.setText(run.headline());
      Views.state(dot, run.status());
      ZonedDateTime at = run.startedAt().atZone(ZoneId.systemDefault());
      when.setText((at.toLocalDate().equals(LocalDate.now(at.getZone())) ? TIME : DAY).format(at));
      setAccessibleText(run.title() + ", " + run.headline());
    }
  }
}
