package dev.consilium.desktop.shell;

import atlantafx.base.controls.Spacer;
import dev.consilium.desktop.kit.Views;
import dev.consilium.sessions.Entry;
import dev.consilium.sessions.Session;
import dev.consilium.support.Words;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import javafx.geometry.Pos;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A session in the sidebar, with its latest outcome. */
final class SessionCell extends ListCell<Session> {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("HH:mm", Locale.ENGLISH);
  private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("d MMM", Locale.ENGLISH);

  private final Label title = Views.label("", "entry-title");
  private final FontIcon pin = new FontIcon(Feather.BOOKMARK);
  private final Region dot = Views.styled(new Region(), "status-dot");
  private final Label outcome = Views.label("", "footnote");
  private final Label when = Views.tag("", "footnote");
  private final VBox content =
      new VBox(3, title, Views.styled(new HBox(dot, outcome, new Spacer(), when), "row"));

  SessionCell(SessionActions actions) {
    setPrefWidth(0);
    content.setAlignment(Pos.CENTER_LEFT);
    setOnContextMenuRequested(
        request -> {
          if (getItem() != null) {
            new ContextMenu(actions.items(getItem()))
                .show(getScene().getWindow(), request.getScreenX(), request.getScreenY());
            request.consume();
          }
        });
  }

  @Override
  protected void updateItem(@Nullable Session session, boolean empty) {
    super.updateItem(session, empty);
    setGraphic(session == null ? null : content);
    if (session != null) {
      Entry latest = session.latest();
      title.setText(session.title());
      title.setGraphic(session.pinned() ? pin : null);
      outcome.setText(
          (session.turns() > 1 ? Words.count(session.turns(), "turn") + " · " : "")
              + latest.headline());
      Views.state(dot, latest.status());
      ZonedDateTime at = latest.startedAt().atZone(ZoneId.systemDefault());
      when.setText((at.toLocalDate().equals(LocalDate.now(at.getZone())) ? TIME : DAY).format(at));
      setAccessibleText(session.title() + ", " + outcome.getText());
    }
  }
}
