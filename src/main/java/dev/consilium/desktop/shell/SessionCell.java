package dev.consilium.desktop.shell;

import static java.util.stream.Collectors.joining;

import atlantafx.base.controls.Spacer;
import dev.consilium.desktop.kit.Views;
import dev.consilium.report.Snippet;
import dev.consilium.sessions.Session;
import dev.consilium.support.Words;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A session in the sidebar, with its decision or, during a search, the place that matches. */
final class SessionCell extends ListCell<Session> {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("HH:mm", Locale.ENGLISH);
  private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("d MMM", Locale.ENGLISH);

  private final Label title = Views.label("", "entry-title");
  private final FontIcon pin = new FontIcon(Feather.BOOKMARK);
  private final Label decision = Views.label("", "entry-decision");
  private final SnippetView snippet = new SnippetView();
  private final Region dot = Views.styled(new Region(), "status-dot");
  private final Label state = Views.label("", "footnote");
  private final Label warning = Views.label("", "entry-warning");
  private final Label when = Views.tag("", "footnote");
  private final VBox content =
      Views.styled(
          new VBox(
              title,
              decision,
              snippet,
              Views.styled(new HBox(when, new Spacer(), warning, dot, state), "row")),
          "entry");
  private final SidebarViewModel model;

  SessionCell(SessionActions actions) {
    model = actions.model();
    setPrefWidth(0);
    setOnContextMenuRequested(
        request -> {
          if (getItem() != null) {
            new ContextMenu(actions.items(getItem()))
                .show(getScene().getWindow(), request.getScreenX(), request.getScreenY());
            request.consume();
          }
        });
    setOnMouseEntered(
        _ -> Optional.ofNullable(getItem()).ifPresent(session -> setTooltip(tooltip(session))));
    model.words().subscribe(() -> updateItem(getItem(), isEmpty()));
  }

  private static Tooltip tooltip(Session session) {
    Tooltip all =
        new Tooltip(
            Stream.of(
                    session.title(),
                    SessionLine.of(session).text(),
                    session.turns() > 1 ? Words.count(session.turns(), "turn") : "")
                .map(Words::line)
                .filter(line -> !line.isEmpty())
                .collect(joining("\n\n")));
    all.setWrapText(true);
    all.setMaxWidth(380);
    return all;
  }

  @Override
  protected void updateItem(@Nullable Session session, boolean empty) {
    super.updateItem(session, empty);
    setGraphic(session == null ? null : content);
    setTooltip(null);
    model.snippets().withdraw(this);
    if (session != null) {
      SessionLine line = SessionLine.of(session);
      String words = model.words().getValue();
      title.setText(Words.line(session.title()));
      title.setGraphic(session.pinned() ? pin : null);
      decision.setText(Words.excerpt(line.text(), 200));
      Views.show(decision, words.isEmpty() && !line.text().isEmpty());
      Views.show(snippet, !words.isEmpty());
      Views.flag(content, "bare", words.isEmpty() && line.text().isEmpty());
      Views.state(content, line.mark());
      state.setText(line.state());
      Stream.of(dot, state).forEach(part -> Views.show(part, !line.state().isEmpty()));
      warning.setText(line.warning());
      ZonedDateTime at = session.latest().startedAt().atZone(ZoneId.systemDefault());
      when.setText((at.toLocalDate().equals(LocalDate.now(at.getZone())) ? TIME : DAY).format(at));
      describe(decision.getText());
      if (!words.isEmpty()) {
        snippet.show("", List.of());
        model.snippets().request(this, session.latest(), words, this::showMatch);
      }
    }
  }

  /** There is no snippet where only the title matches. */
  private void showMatch(Optional<Snippet> found) {
    String text = found.map(Snippet::text).orElse(decision.getText());
    snippet.show(text, found.map(Snippet::marks).orElse(List.of()));
    describe(text);
  }

  private void describe(String text) {
    setAccessibleText(
        Stream.of(title.getText(), text, state.getText(), warning.getText())
            .filter(part -> !part.isEmpty())
            .collect(joining(", ")));
  }
}
