package dev.consilium.desktop.composer;

import dev.consilium.desktop.kit.Desk;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.run.LiveRun;
import dev.consilium.support.Words;
import java.util.function.Consumer;
import javafx.animation.PauseTransition;
import javafx.fxml.FXML;
import javafx.scene.TraversalDirection;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.apache.commons.lang3.StringUtils;

/**
 * Where a problem is written and its panel chosen. What was typed survives any failure to start.
 */
public final class Composer extends VBox {
  private static final int MOST_ROWS = 9;

  @FXML private Label error;
  @FXML private VBox box;
  @FXML private TextArea problem;
  @FXML private HBox controls;
  @FXML private Label estimate;

  @FXML private Button submit;

  private final Desk desk;
  private final Consumer<LiveRun> onStarted;
  private final PanelOptions options;
  private final PauseTransition lull = new PauseTransition(javafx.util.Duration.millis(250));
  private int estimates;
  private int fewestRows = 1;

  public Composer(Desk desk, Consumer<LiveRun> onStarted) {
    this.desk = desk;
    this.onStarted = onStarted;
    options = new PanelOptions(desk, lull::playFromStart);
    Views.load(this);
    controls.getChildren().addFirst(options);
    lull.setOnFinished(_ -> estimate());
    problem.addEventFilter(KeyEvent.KEY_PRESSED, this::onKey);
    problem.textProperty().subscribe(this::onEdit);
    problem.widthProperty().subscribe(this::fitRows);
    problem.focusedProperty().subscribe(focused -> Views.flag(box, "typing", focused));
    Views.describe(
        submit,
        Messages.get(
            "composer.submitHint",
            new KeyCodeCombination(KeyCode.ENTER, KeyCombination.SHORTCUT_DOWN).getDisplayText()));
    showError("");
  }

  /** Roomy on the empty page, and a single line under a run. */
  public void setRoomy(boolean roomy) {
    fewestRows = roomy ? 4 : 1;
    problem.setPromptText(
        roomy ? Messages.get("composer.prompt") : Messages.get("composer.another"));
    fitRows();
  }

  public void propose(String text, String set) {
    problem.setText(text);
    options.seat(desk.consilium().experts().select(set));
    focus();
  }

  public void focus() {
    problem.requestFocus();
    problem.end();
  }

  /** Call when the settings have changed. */
  public void refresh() {
    options.refresh();
    lull.playFromStart();
  }

  private void estimate() {
    int ticket = ++estimates;
    String text = StringUtils.defaultIfBlank(problem.getText(), "?");
    PanelOptions.Chosen chosen = options.chosen();
    desk.fetch(
        () -> desk.consilium().estimate(chosen.request(text)),
        likely -> {
          if (ticket == estimates) {
            estimate.setText(likely.cost());
            Views.flag(estimate, "over", likely.mayReachCap());
            estimate.setTooltip(
                new Tooltip(
                    Messages.get(
                        "composer.estimate",
                        likely.least().calls(),
                        likely.most().calls(),
                        Words.dollars(likely.cap()))));
          }
        },
        _ -> estimate.setText(""));
  }

  private void onEdit() {
    lull.playFromStart();
    showError("");
    fitRows();
  }

  private void fitRows() {
    int perRow = Math.max(20, (int) (problem.getWidth() / 7.2));
    int rows =
        (problem.getText() + " ")
            .lines()
            .limit(MOST_ROWS)
            .mapToInt(line -> 1 + line.length() / perRow)
            .sum();
    problem.setPrefRowCount(Math.clamp(rows, fewestRows, MOST_ROWS));
  }

  private void onKey(KeyEvent key) {
    if (key.getCode() == KeyCode.ENTER && key.isShortcutDown()) {
      submit.fire();
      key.consume();
    } else if (key.getCode() == KeyCode.TAB && !key.isShiftDown() && !key.isControlDown()) {
      // A text area would type the tab, and trap someone who uses no mouse.
      problem.requestFocusTraversal(TraversalDirection.NEXT);
      key.consume();
    }
  }

  @FXML
  void submit() {
    String text = problem.getText();
    PanelOptions.Chosen chosen = options.chosen();
    submit.setDisable(true);
    desk.fetch(
        () -> desk.consilium().consult(chosen.request(text)),
        run -> {
          submit.setDisable(false);
          if (problem.getText().equals(text)) {
            problem.clear();
          }
          onStarted.accept(run);
        },
        message -> {
          submit.setDisable(false);
          showError(message);
        });
  }

  private void showError(String message) {
    error.setText(message);
    Views.show(error, !message.isEmpty());
  }
}
