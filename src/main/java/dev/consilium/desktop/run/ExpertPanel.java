package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Avatar;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.markdown.MarkdownView;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.seats.Seat;
import dev.consilium.support.Controls;
import dev.consilium.support.Markdown;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Toggle;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** One expert's solution: its analysis, the reviews it got, its changes and the votes on it. */
final class ExpertPanel extends VBox {
  @FXML private HBox header;
  @FXML private Label name;
  @FXML private Label letter;
  @FXML private Label status;
  @FXML private Label trouble;
  @FXML private Label model;
  @FXML private Button maximise;
  @FXML private FontIcon maximiseIcon;

  @FXML private ToggleGroup pages;
  @FXML private StackPane body;
  @FXML private Label placeholder;

  private final Seat seat;
  private final Map<SeatText.Page, Toggle> tabs = new EnumMap<>(SeatText.Page.class);
  private final MarkdownView text;
  private final Map<Reply, String> written = new IdentityHashMap<>();
  private SeatText.Page page = SeatText.Page.ANALYSIS;
  private boolean followsTheRun = true;
  private @Nullable Frame frame;

  ExpertPanel(Details details, Seat seat, Runnable onMaximise) {
    this.seat = seat;
    text = details.view();
    Views.load(this);
    getStyleClass().add(Avatar.tone(seat.expert()));
    setId("panel-" + seat.letter());
    header.getChildren().addFirst(new Avatar(seat.expert()));
    name.setText(seat.expert().label());
    letter.setText(seat.letter());
    model.setText("· " + seat.model().shortName());
    Views.describe(model, seat.model().toString());
    body.getChildren().addFirst(text);
    maximise.setOnAction(_ -> onMaximise.run());
    Views.keepOneSelected(pages);
    Iterator<Toggle> toggles = pages.getToggles().iterator();
    for (SeatText.Page each : SeatText.Page.values()) {
      ToggleButton tab = (ToggleButton) toggles.next();
      tab.setOnAction(_ -> choose(each));
      tabs.put(each, tab);
    }
  }

  private void choose(SeatText.Page chosen) {
    followsTheRun = false;
    if (frame != null) {
      render(new SeatText(frame, seat.letter()), chosen);
    }
  }

  void show(Frame now) {
    frame = now;
    SeatText said = new SeatText(now, seat.letter());
    status.setText(said.status());
    Views.state(status, said.mood());
    trouble.setText(Controls.removed(said.trouble()));
    Views.show(trouble, !trouble.getText().isEmpty());
    SeatText.Page wanted = page;
    if (followsTheRun && !text.isBeingRead()) {
      wanted =
          now.isRunning() && !now.run().deliberation().isDecided()
              ? said.livePage().orElse(page)
              : SeatText.Page.ANALYSIS;
    }
    render(said, wanted);
  }

  private void render(SeatText said, SeatText.Page wanted) {
    PanelState run = said.frame().run();
    String draft = said.draft(wanted);
    Stream<String> settled =
        said.settled(wanted).stream()
            .map(
                call ->
                    run.isSettled(call) && !run.lost().containsKey(call)
                        ? written.computeIfAbsent(run.replies().get(call), _ -> said.of(call))
                        : said.of(call));
    String markdown = Markdown.join(Stream.concat(settled, Stream.of(draft)));
    if (wanted != page) {
      page = wanted;
      pages.selectToggle(tabs.get(page));
      text.reset(markdown);
    } else if (draft.isEmpty()) {
      text.setText(markdown);
    } else {
      text.stream(markdown);
    }
    placeholder.setVisible(markdown.isEmpty());
    placeholder.setText(
        said.frame().isRunning()
            ? Messages.get("panel.nothingYet")
            : Messages.get("panel.nothing"));
  }

  void setMaximised(boolean maximised) {
    maximiseIcon.setIconCode(maximised ? Feather.MINIMIZE_2 : Feather.MAXIMIZE_2);
    Views.flag(this, "maximised", maximised);
  }

  void dispose() {
    text.dispose();
  }
}
