package dev.consilium.desktop.composer;

import dev.consilium.desktop.attach.AttachMenu;
import dev.consilium.desktop.attach.AttachmentTray;
import dev.consilium.desktop.attach.Previews;
import dev.consilium.desktop.kit.GrowingText;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.settings.ContextSheets;
import dev.consilium.run.RunSpec;
import javafx.beans.value.ObservableValue;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextArea;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Where a problem is written and its panel chosen. */
public final class Composer extends VBox {

  private static final KeyCombination SEND = KeyCombination.valueOf("Shortcut+Enter");

  /** Below this width the panel's choices take a row of their own. */
  private static final double NARROW = 820;

  @FXML private Label error;
  @FXML private VBox box;
  @FXML private TextArea problem;
  @FXML private ScrollPane adviceScroll;
  @FXML private Label advice;
  @FXML private Button suggestion;
  @FXML private Button mix;
  @FXML private HBox controls;
  @FXML private ToggleButton quick;

  @FXML private Button nameOptions;
  @FXML private Label estimate;
  @FXML private Button submit;

  private final ComposerViewModel model;
  private final AttachmentTray tray;
  private final NamedOptions named;

  public Composer(ComposerViewModel model, Previews previews, ContextSheets contexts) {
    this.model = model;
    tray = new AttachmentTray(model.tray(), previews, contexts);
    named = new NamedOptions(model.named());
    Views.load(this);
    box.getChildren().add(1, named);
    box.getChildren().add(1, new MentionCompleter(problem, model.mentions()));
    box.getChildren().addFirst(tray);
    controls.getChildren().add(controls.getChildren().indexOf(nameOptions), new AttachMenu(tray));
    place(new PanelOptions(model.options()));
    bindProblem();
    bindAdvice();
    bindControls();
  }

  private void place(PanelOptions choices) {
    setMinWidth(0);
    widthProperty()
        .map(width -> width.doubleValue() > 0 && width.doubleValue() < NARROW)
        .subscribe(
            narrow -> {
              if (narrow) {
                box.getChildren().add(box.getChildren().indexOf(controls), choices);
              } else {
                controls
                    .getChildren()
                    .add(controls.getChildren().indexOf(nameOptions) + 1, choices);
              }
            });
  }

  private void bindProblem() {
    DraftArea.bind(problem, model.draft());
    GrowingText growth = new GrowingText(problem, submit::fire);
    model
        .followUp()
        .subscribe(
            follows -> {
              growth.atLeast(follows ? 1 : 4);

              Views.show(quick, !follows);
            });
    problem.promptTextProperty().bind(model.prompt());
    tray.takePastesFrom(problem);
    problem.focusedProperty().subscribe(focused -> Views.flag(box, "typing", focused));
  }

  private void bindAdvice() {
    showWhenSaid(error, model.error());
    advice.textProperty().bind(model.advice());
    advice.textProperty().subscribe(said -> Views.show(adviceScroll, !said.isEmpty()));
    Views.growWith(adviceScroll, advice, 84);
    showWhenSaid(suggestion, model.suggestion().text());
    showWhenSaid(mix, model.mixOffer());
    ModelPicker picker =
        new ModelPicker(model.options().models(), model.estimate(), model::comparePresets);
    controls.getChildren().add(controls.getChildren().indexOf(estimate), picker);
    model.options().quick().subscribe(on -> Views.show(picker, !on));
    estimate.textProperty().bind(model.estimate().cost());
    estimate
        .tooltipProperty()
        .bind(model.estimate().note().map(note -> note.isEmpty() ? null : new Tooltip(note)));
    model.estimate().mayReachCap().subscribe(over -> Views.flag(estimate, "over", over));
  }

  private static void showWhenSaid(Labeled line, ObservableValue<String> text) {
    line.textProperty().bind(text);
    text.subscribe(said -> Views.show(line, !said.isEmpty()));
  }

  private void bindControls() {
    quick.selectedProperty().bindBidirectional(model.options().quick());
    quick
        .selectedProperty()
        .subscribe(
            on -> {
              Views.show(nameOptions, !on);
              submit.setText(on ? Messages.get("composer.ask") : Messages.get("composer.submit"));
            });
    model.named().open().subscribe(open -> Views.show(named, open));
    named.addEventFilter(
        KeyEvent.KEY_PRESSED,
        key -> {
          if (SEND.match(key)) {
            submit.fire();
            key.consume();
          }
        });

    submit.disableProperty().bind(model.busy());
    submit.setTooltip(new Tooltip(SEND.getDisplayText()));
  }

  public void begin() {
    model.begin();
  }

  public void follow(String sessionId, RunSpec last) {
    model.follow(sessionId, last);
  }

  public void refresh() {
    model.refresh();
  }

  /** Adds an example problem, and seats the named set for it. */
  public void propose(String example, String set) {
    problem.replaceText(0, problem.getLength(), model.propose(example, set));
    focus();
  }

  public AttachmentTray tray() {
    return tray;
  }

  public void focus() {
    problem.requestFocus();
  }

  @FXML
  void nameOptions() {
    model.named().toggle();
    if (named.isVisible()) {
      named.focus();
    }
  }

  @FXML
  void mixModels() {
    model.options().provider().team().set(true);
  }

  @FXML
  void acceptSuggestion() {
    model.suggestion().accept();
  }

  @FXML
  void submit() {
    // Before the button is disabled, which would pass the focus to another.
    focus();
    model.submit();
  }
}
