package dev.consilium.desktop.composer;

import dev.consilium.PanelRequest;
import dev.consilium.desktop.kit.Desk;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.run.LiveRun;
import dev.consilium.support.Words;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import javafx.beans.binding.Bindings;
import javafx.fxml.FXML;
import javafx.scene.TraversalDirection;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.TextArea;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/**
 * Where a problem is written and its panel chosen. What was typed survives any failure to start.
 */
public final class Composer extends VBox {
  private static final int MOST_ROWS = 9;

  @FXML private Label error;
  @FXML private VBox box;
  @FXML private TextArea problem;
  @FXML private HBox options;
  @FXML private MenuButton rules;

  @FXML private Button submit;

  private final Desk desk;
  private final Consumer<LiveRun> onStarted;
  private final ExpertPicker experts;
  private final Choice<Integer> rounds;
  private final Choice<String> threshold;
  private int fewestRows = 1;

  public Composer(Desk desk, Consumer<LiveRun> onStarted) {
    this.desk = desk;
    this.onStarted = onStarted;
    experts = new ExpertPicker(desk.consilium()::experts);
    Views.load(this);
    options.getChildren().addFirst(experts);
    rounds =
        new Choice<>(
            rules,
            Messages.get("composer.rounds"),
            IntStream.rangeClosed(1, PanelRequest.MOST_ROUNDS).boxed().toList(),
            1,
            count -> Words.count(count, "round"));
    threshold =
        new Choice<>(
            rules,
            Messages.get("composer.threshold"),
            List.of("60%", "70%", "80%", "90%", "100%"),
            "80%",
            Function.identity());
    rules
        .textProperty()
        .bind(
            Bindings.createStringBinding(
                () -> Words.count(rounds.value().get(), "round") + " · " + threshold.value().get(),
                rounds.value(),
                threshold.value()));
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
    experts.chosen().setAll(desk.consilium().experts().select(set));
    focus();
  }

  public void focus() {
    problem.requestFocus();
    problem.end();
  }

  private void onEdit() {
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
    String panel = experts.selection();
    int mostRounds = rounds.value().get();
    String needed = threshold.value().get();
    submit.setDisable(true);
    desk.fetch(
        () ->
            desk.consilium()
                .consult(PanelRequest.of(text).experts(panel).rounds(mostRounds).threshold(needed)),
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
