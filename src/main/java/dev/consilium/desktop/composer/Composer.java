package dev.consilium.desktop.composer;

import dev.consilium.desktop.attach.AttachMenu;
import dev.consilium.desktop.attach.AttachmentTray;
import dev.consilium.desktop.attach.Previews;
import dev.consilium.desktop.kit.GrowingText;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Offstage;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.settings.ContextSheets;
import dev.consilium.run.RunSpec;
import dev.consilium.sessions.Entry;
import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.value.ObservableValue;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextArea;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Where a problem is written and its panel chosen. */
public final class Composer extends VBox {

  public static final KeyCombination SEND = KeyCombination.valueOf("Shortcut+Enter");

  /** Under a thread it is as wide as the column, and on the empty page wider. */
  private static final double IN_THREAD = 788;

  private static final double ALONE = 932;

  /** Below this width the panel's choices take a row of their own. */
  private static final double NARROW = 820;

  /** Below this the choice of addressee gives up words. */
  private static final double NARROWEST = 600;

  @FXML private Label error;
  @FXML private VBox box;
  @FXML private TextArea problem;
  @FXML private ScrollPane adviceScroll;
  @FXML private Label advice;
  @FXML private Button suggestion;
  @FXML private Button mix;
  @FXML private Label whyPanel;
  @FXML private FlowPane panelRow;
  @FXML private HBox controls;
  @FXML private ToggleButton quick;

  @FXML private Button nameOptions;
  @FXML private Label estimate;
  @FXML private Label sendKeys;
  @FXML private Button submit;

  private final ComposerViewModel model;
  private final AttachmentTray tray;
  private final NamedOptions named;
  private final PanelOptions choices;
  private final ModelPicker picker;

  public Composer(ComposerViewModel model, Previews previews, ContextSheets contexts) {
    this.model = model;
    tray = new AttachmentTray(model.tray(), previews, contexts);
    named = new NamedOptions(model.named());
    Views.load(this);
    box.getChildren().add(1, named);
    box.getChildren().add(1, new MentionCompleter(problem, model.mentions()));
    VBox attached = new VBox(tray);
    box.getChildren().addFirst(attached);
    Addressees addressees =
        new Addressees(
            model.next(),
            model.estimate().cost(),
            widthProperty().map(width -> width.doubleValue() < NARROWEST),
            this::focus);
    controls.getChildren().addAll(1, List.of(new AttachMenu(tray), addressees));
    choices = new PanelOptions(model.options());
    picker =
        new ModelPicker(
            model.options().models(), model.estimate(), model.appraisal()::comparePresets);
    bindProblem();
    bindAdvice();
    bindControls();
    bindSendKeys();
    model.followUp().subscribe(follows -> Views.show(addressees, follows));
    model.next().replies().subscribe(replies -> Views.show(attached, !replies));
    setMinWidth(0);
    maxWidthProperty().bind(model.followUp().map(follows -> follows ? IN_THREAD : ALONE));
    widthProperty()
        .map(width -> width.doubleValue() > 0 && width.doubleValue() < NARROW)
        .subscribe(_ -> place());
    model.followUp().subscribe(_ -> place());
    model.next().replies().subscribe(_ -> place());
    Views.hintHelp(quick, nameOptions);
    Offstage.untilShown(error, adviceScroll, suggestion, mix, whyPanel, addressees);
  }

  /** A single call has no choices to make, so its box stays small. */
  private void place() {
    boolean follows = model.followUp().getValue();
    boolean ownRow = follows || (getWidth() > 0 && getWidth() < NARROW);
    boolean isRowShown = ownRow && !model.next().replies().get();
    List<Node> panels = List.of(choices, nameOptions, picker);
    controls.getChildren().removeAll(panels);
    panelRow.getChildren().clear();
    if (!follows) {
      controls.getChildren().add(controls.getChildren().indexOf(estimate), picker);
      controls.getChildren().add(3, nameOptions);
      (ownRow ? panelRow : controls).getChildren().add(ownRow ? 0 : 4, choices);
    } else if (isRowShown) {
      panelRow.getChildren().addAll(panels);
    }
    Views.show(panelRow, isRowShown);
    Views.show(estimate, !follows);
  }

  private void bindProblem() {
    DraftArea.bind(problem, model.draft());
    GrowingText growth = new GrowingText(problem);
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
    advice.textProperty().bind(model.appraisal().advice());
    advice.textProperty().subscribe(said -> Views.show(adviceScroll, !said.isEmpty()));
    Views.growWith(adviceScroll, advice, 84);
    showWhenSaid(suggestion, model.suggestion().text());
    showWhenSaid(mix, model.appraisal().mixOffer());
    showWhenSaid(whyPanel, model.next().whyPanel());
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
    quick.selectedProperty().subscribe(on -> Views.show(nameOptions, !on));
    BooleanBinding replies = model.next().replies();
    submit
        .textProperty()
        .bind(
            Bindings.when(replies.or(quick.selectedProperty()))
                .then(Messages.get("composer.ask"))
                .otherwise(Messages.get("composer.submit")));
    model
        .named()
        .open()
        .flatMap(open -> replies.map(one -> open && !one))
        .subscribe(open -> Views.show(named, open));
    submit.disableProperty().bind(model.busy());
    submit.setAccessibleHelp(SEND.getDisplayText());
    Views.hintHelp(submit);
  }

  /** Enter adds a line, where a chat's box would send. A narrow box says so under what is typed. */
  private void bindSendKeys() {
    sendKeys.setText(Messages.get("composer.sendKeys", SEND.getDisplayText()));
    BooleanBinding isNarrow = widthProperty().lessThan(NARROWEST);
    isNarrow.subscribe(
        narrow -> {
          if (narrow) {
            box.getChildren().add(box.getChildren().indexOf(panelRow), sendKeys);
          } else if (!controls.getChildren().contains(sendKeys)) {
            controls.getChildren().add(controls.getChildren().indexOf(submit), sendKeys);
          }
        });
    BooleanBinding isDue = isNarrow.not().or(problem.textProperty().isNotEmpty());
    model
        .followUp()
        .flatMap(follows -> isDue.map(due -> follows && due))
        .subscribe(shown -> Views.show(sendKeys, shown));
  }

  public void begin() {
    model.begin();
  }

  /** {@code turns} are the ids of the session's runs. */
  public void follow(String sessionId, List<String> turns, RunSpec last) {
    model.next().turns().set(turns);
    model.follow(sessionId, last);
  }

  public void standsAt(Entry last) {
    model.standsAt(last);
  }

  /** Makes a passage of {@code run} what the message is about. */
  public void quote(String run, String passage) {
    problem.replaceText(0, problem.getLength(), model.quoting(run, passage));
    focus();
  }

  /** Sends what is typed, if that can be done now. */
  public void send() {
    submit.fire();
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
