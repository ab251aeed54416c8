package dev.consilium.desktop.composer;

import static java.util.stream.Collectors.joining;

import dev.consilium.Estimate;
import dev.consilium.PanelRequest;
import dev.consilium.attachments.Attachment;
import dev.consilium.desktop.attach.AttachmentTray;
import dev.consilium.desktop.drafts.Draft;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.kit.Desk;
import dev.consilium.desktop.kit.Dispatch;
import dev.consilium.desktop.kit.DraftText;
import dev.consilium.desktop.kit.GrowingText;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.room.MentionCompleter;
import dev.consilium.experts.Expert;
import dev.consilium.room.RoomEvent;
import dev.consilium.run.Live;
import dev.consilium.run.RunSpec;
import dev.consilium.support.Words;
import java.util.List;
import java.util.function.Supplier;
import javafx.animation.PauseTransition;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.TextArea;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/**
 * Where a problem is written and its panel chosen. What was typed survives any failure to start.
 */
public final class Composer extends VBox {
  private static final KeyCombination PASTE = KeyCombination.valueOf("Shortcut+V");

  @FXML private Label error;
  @FXML private VBox box;
  @FXML private TextArea problem;
  @FXML private Button suggestion;
  @FXML private HBox controls;
  @FXML private ToggleButton quick;
  @FXML private MenuButton attach;
  @FXML private Label estimate;
  @FXML private Button submit;

  private final Desk desk;
  private final Dispatch dispatch;
  private final DraftText written;
  private final PanelOptions options;
  private final AttachmentTray tray;
  private final GrowingText growth;
  private final PauseTransition lull = new PauseTransition(javafx.util.Duration.millis(250));
  private final BooleanProperty starting = new SimpleBooleanProperty();
  private String proposed = "";
  private int appraisals;

  public Composer(Desk desk, Dispatch dispatch) {
    this.desk = desk;
    this.dispatch = dispatch;
    options = new PanelOptions(desk, lull::playFromStart);
    tray = new AttachmentTray(desk, this::showError);
    Views.load(this);
    written = new DraftText(problem, desk.drafts(), Drafts.NEW);
    box.getChildren()
        .add(
            1,
            new MentionCompleter(
                problem,
                () ->
                    quick.isSelected()
                        ? desk.consilium().rooms().mentions().stream()
                            .filter(name -> !name.matches("@everyone|@jam"))
                            .toList()
                        : List.of()));
    quick
        .selectedProperty()
        .subscribe(
            on -> {
              options.setQuick(on);
              Views.show(attach, !on);
              submit.setText(on ? Messages.get("composer.ask") : Messages.get("composer.submit"));
              lull.playFromStart();
            });
    growth = new GrowingText(problem, submit::fire);
    box.getChildren().addFirst(tray);
    controls.getChildren().add(2, options);
    attach
        .getItems()
        .addAll(
            Views.item(Messages.get("attach.files"), tray::browse),
            Views.item(Messages.get("attach.folder"), tray::browseForFolder));
    lull.setOnFinished(_ -> appraise());
    problem.addEventFilter(
        KeyEvent.KEY_PRESSED,
        key -> {
          if (PASTE.match(key) && tray.paste()) {
            key.consume();
          }
        });
    problem.textProperty().subscribe((_, _) -> showError(""));
    var _ = desk.drafts().watch(lull::playFromStart);
    problem.focusedProperty().subscribe(focused -> Views.flag(box, "typing", focused));
    submit.disableProperty().bind(starting.or(tray.busy()));
    submit.setTooltip(new Tooltip(KeyCombination.valueOf("Shortcut+Enter").getDisplayText()));
    Views.show(suggestion, false);
    showError("");
  }

  /** Writes a new consultation, on the empty page. */
  public void begin() {
    load(Drafts.NEW, List.of());
    growth.atLeast(4);
    problem.setPromptText(Messages.get("composer.prompt"));
  }

  /** Writes a follow-up, which starts from the panel and attachments of the session's last run. */
  public void follow(String sessionId, RunSpec last) {
    if (sessionId.equals(written.session()) && options.follows(last)) {
      // Only the page above has changed: choices made still hold.
      return;
    }
    load(sessionId, last.material().attachments());
    options.inherit(last);
    growth.atLeast(1);
    problem.setPromptText(Messages.get("composer.followUp"));
  }

  private void load(String sessionId, List<Attachment> inherited) {
    options.inherit(null);
    quick.setSelected(quick.isSelected() && sessionId.isEmpty());
    Views.show(quick, sessionId.isEmpty());
    tray.show(sessionId, inherited);
    written.show(sessionId);
    showError("");
    lull.playFromStart();
  }

  public void propose(String text, String set) {
    // It replaces an earlier example, and never the user's own words.
    String own = Strings.CS.removeEnd(problem.getText(), proposed).stripTrailing();
    problem.replaceText(0, problem.getLength(), Draft.join(own, text));
    proposed = text;
    options.seat(desk.consilium().experts().catalog().select(set));
    focus();
  }

  public AttachmentTray tray() {
    return tray;
  }

  public void focus() {
    problem.requestFocus();
  }

  /** Call when the settings or the experts have changed. */
  public void refresh() {
    options.refresh();
    lull.playFromStart();
  }

  private Draft draft() {
    return desk.drafts().of(written.session());
  }

  /** Reads the controls now, and builds the request later, off the UI thread. */
  private Supplier<PanelRequest> request(String text) {
    PanelOptions.Chosen chosen = options.chosen();
    Draft draft = draft();
    List<Attachment> inherited = tray.inherited();
    String continued = written.session();
    return () -> {
      PanelRequest request = draft.attachTo(chosen.request(text), inherited);
      return continued.isEmpty() ? request : request.session(continued);
    };
  }

  private void appraise() {
    int ticket = ++appraisals;
    String text = problem.getText();
    if (quick.isSelected()) {
      estimate.setText("");
      desk.fetch(
          () ->
              text.isBlank()
                  ? List.<RoomEvent.Woken>of()
                  : desk.consilium().rooms().wouldWake(text),
          woken -> {
            if (ticket == appraisals) {
              showWoken(woken);
            }
          });
      return;
    }
    Supplier<PanelRequest> request = request(StringUtils.defaultIfBlank(text, "?"));
    desk.fetch(
        () -> desk.consilium().estimate(request.get()),
        likely -> {
          if (ticket == appraisals) {
            showEstimate(likely);
          }
        },
        _ -> estimate.setText(""));
    desk.fetch(
        () ->
            text.isBlank() ? List.<Expert>of() : desk.consilium().experts().catalog().suggest(text),
        panel -> {
          if (ticket == appraisals) {
            showSuggestion(panel);
          }
        });
  }

  private void showEstimate(Estimate likely) {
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

  private void showWoken(List<RoomEvent.Woken> woken) {
    Views.show(suggestion, !woken.isEmpty());
    suggestion.setText(
        Messages.get(
            "composer.wakes",
            woken.stream()
                .map(each -> each.expert() + " (" + each.why() + ")")
                .collect(joining(", "))));
    suggestion.setOnAction(null);
  }

  private void showSuggestion(List<Expert> panel) {
    Views.show(suggestion, written.session().isEmpty() && !options.seated().containsAll(panel));
    suggestion.setText(
        Messages.get(
            "composer.suggestion", panel.stream().map(Expert::label).collect(joining(", "))));
    suggestion.setOnAction(_ -> options.seat(panel));
  }

  @FXML
  void submit() {
    String text = problem.getText();
    // Before the button is disabled, which would pass the focus to another.
    focus();
    if (dispatch.joins(text)) {
      return;
    }
    String sentFrom = written.session();
    Draft sent = draft();
    Supplier<PanelRequest> request = request(text);
    boolean asks = quick.isSelected();
    if (asks && !sent.attachments().isEmpty()) {
      showError(Messages.get("composer.noAttachments"));
      return;
    }
    PanelOptions.Chosen chosen = options.chosen();
    starting.set(true);
    desk.<Live<?>>fetch(
        () ->
            asks
                ? desk.consilium().rooms().ask(chosen.question(text))
                : desk.consilium().consult(request.get()),
        run -> {
          starting.set(false);
          desk.drafts().change(sentFrom, now -> now.afterSending(sent));
          dispatch.started(run, sentFrom);
        },
        message -> {
          starting.set(false);
          showError(message);
        });
  }

  private void showError(String message) {
    error.setText(message);
    Views.show(error, !message.isEmpty());
  }
}
