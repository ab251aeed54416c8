package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Avatar;
import dev.consilium.desktop.kit.Prepared;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.markdown.MarkdownView;
import dev.consilium.seats.Seat;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.Map;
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
  private final Map<ExpertText.Page, Toggle> tabs = new EnumMap<>(ExpertText.Page.class);
  private final MarkdownView text;
  private final ExpertViewModel expert;
  private ExpertText.Page shown = ExpertText.Page.ANALYSIS;
  private @Nullable RunSnapshot snapshot;
  private int choices;

  ExpertPanel(MarkdownView text, Seat seat, Runnable onMaximise) {
    this.seat = seat;
    expert = new ExpertViewModel(seat.letter());
    this.text = text;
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
    for (ExpertText.Page each : ExpertText.Page.values()) {
      ToggleButton tab = (ToggleButton) toggles.next();
      tab.setOnAction(_ -> choose(each));
      tabs.put(each, tab);
    }
  }

  private void choose(ExpertText.Page chosen) {
    expert.choose(chosen);
    choices++;
    if (snapshot != null) {
      painting(snapshot, true).prepare().run();
    }
  }

  /** Mending and parsing a model's Markdown takes too long for the UI thread. */
  Prepared.Preparation painting(RunSnapshot now) {
    return painting(now, false);
  }

  private Prepared.Preparation painting(RunSnapshot now, boolean isAsked) {
    snapshot = now;
    boolean isBeingRead = text.isBeingRead();
    int chosenSoFar = choices;
    return () -> {
      ExpertViewModel.Content content = expert.update(now, isBeingRead);
      text.prepare(content.markdown());
      return () -> {
        if (choices == chosenSoFar) {
          paintHeader(new ExpertText(now, seat.letter()));
          if (!isAsked && isNewText(content)) {
            text.unroll();
          }
          paint(content);
          // Here, so that it counts against the pulse's budget.
          layout();
        }
      };
    };
  }

  private boolean isNewText(ExpertViewModel.Content content) {
    return !content.markdown().isEmpty() && (text.isEmpty() || content.page() != shown);
  }

  private void paintHeader(ExpertText said) {
    status.setText(said.status());
    Views.state(status, said.mood());
    trouble.setText(said.trouble());
    Views.show(trouble, !trouble.getText().isEmpty());
    placeholder.setText(said.placeholder());
  }

  private void paint(ExpertViewModel.Content content) {
    if (content.page() != shown) {
      shown = content.page();
      pages.selectToggle(tabs.get(shown));
      text.reset(content.markdown());
    } else if (content.isStreaming()) {
      text.stream(content.markdown());
    } else {
      text.setText(content.markdown());
    }
    placeholder.setVisible(content.markdown().isEmpty());
  }

  void setMaximised(boolean maximised) {
    maximiseIcon.setIconCode(maximised ? Feather.MINIMIZE_2 : Feather.MAXIMIZE_2);
    Views.flag(this, "maximised", maximised);
  }
}
