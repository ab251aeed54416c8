package dev.consilium.desktop.kit;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.event.ActionEvent;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** What floats above the window: one sheet at a time, and brief notices. */
public final class Overlays extends StackPane {
  private static final javafx.util.Duration NOTICE_TIME = javafx.util.Duration.seconds(8);

  private final StackPane scrim = Views.styled(new StackPane(), "scrim");
  private final VBox notices = Views.styled(new VBox(), "notices");
  private final Node page;
  private final Runnable focusPage;
  private Runnable onClosed = () -> {};
  private @Nullable Node focusBefore;

  /** {@code focusPage} places the focus when a sheet has nowhere to hand it back to. */
  public Overlays(Node page, Runnable focusPage) {
    this.focusPage = focusPage;
    this.page = page;
    getChildren().addAll(page, scrim, notices);
    notices.setPickOnBounds(false);
    scrim.setVisible(false);
    // Filtered here because RichTextFX and lists consume the keys that they are sent.
    addEventFilter(
        KeyEvent.KEY_PRESSED,
        key -> {
          if (key.getCode() == KeyCode.ESCAPE && scrim.isVisible()) {
            close();
            key.consume();
          }
        });
    sceneProperty().flatMap(Scene::focusOwnerProperty).subscribe(this::keepFocusInSheet);
  }

  /** Shows {@code body} in a sheet of at most the given size; a height of zero fits the body. */
  public void open(String title, Node body, double width, double height, Runnable whenClosed) {
    close();
    Button closer = Views.iconButton(Feather.X, Messages.get("action.close"), this::close);
    HBox header =
        Views.styled(
            new HBox(Views.label(title, "sheet-title"), new Spacer(), closer), "sheet-header");
    VBox sheet = Views.styled(new VBox(header, body), "sheet-card");
    VBox.setVgrow(body, Priority.ALWAYS);
    sheet.setMaxSize(width, height == 0 ? USE_PREF_SIZE : height);
    sheet.setAccessibleRole(AccessibleRole.DIALOG);
    sheet.setAccessibleText(title);
    onClosed = whenClosed;
    Node owner = getScene().getFocusOwner();
    // A button that was clicked does not get the focus back: a space would press it again.
    focusBefore =
        owner != null && (owner.isFocusVisible() || !(owner instanceof ButtonBase)) ? owner : null;
    scrim.getChildren().setAll(sheet);
    scrim.setVisible(true);
    closer.requestFocus();
  }

  public void open(String title, Node body, double width) {
    open(title, body, width, 0, () -> {});
  }

  public void close() {
    if (!scrim.isVisible()) {
      return;
    }
    scrim.setVisible(false);
    scrim.getChildren().clear();
    onClosed.run();
    onClosed = () -> {};
    if (focusBefore != null && Views.isUsable(focusBefore)) {
      focusBefore.requestFocus();
    } else {
      focusPage.run();
    }
    focusBefore = null;
  }

  /** For work that ends later, when another sheet may have taken the place of {@code node}'s. */
  public void closeSheetOf(Node node) {
    if (node.getScene() != null) {
      close();
    }
  }

  /** Also true once that sheet has closed, and has placed the focus itself. */
  public static boolean isInSheet(Node node) {
    return Views.upFrom(node).anyMatch(each -> each.getAccessibleRole() == AccessibleRole.DIALOG);
  }

  public boolean hasSheet() {
    return scrim.isVisible();
  }

  private void keepFocusInSheet(@Nullable Node owner) {
    for (Node node = owner; node != null && scrim.isVisible(); node = node.getParent()) {
      if (page.equals(node)) {
        Platform.runLater(
            () -> Optional.ofNullable(scrim.lookup(".icon-button")).ifPresent(Node::requestFocus));
      }
    }
  }

  /** Asks before something that cannot be taken back. */
  public void confirm(String title, String text, String action, Runnable confirmed) {
    ask(title, Views.wrapped(text), action, confirmed);
  }

  /** Asks for one line of text. */
  public void prompt(String title, TextField field, String action, Consumer<String> entered) {
    field.setId("prompt");
    field.setAccessibleText(title);
    Button yes = ask(title, field, action, () -> entered.accept(field.getText()));
    field.setOnAction(_ -> yes.fire());
    field.requestFocus();
  }

  public Button ask(String title, Node content, String action, Runnable confirmed) {
    Button yes =
        Views.button(
            action,
            () -> {
              close();
              confirmed.run();
            },
            Styles.ACCENT);
    HBox buttons =
        Views.styled(
            new HBox(Views.button(Messages.get("action.cancel"), this::close), yes), "button-row");
    yes.setId("confirm");
    open(title, Views.styled(new VBox(content, buttons), "sheet-body"), 480);
    return yes;
  }

  /** A notice that goes away by itself, or when one of its buttons is used. */
  public void notify(String text, Button... actions) {
    HBox notice = Views.styled(new HBox(Views.wrapped(text)), "toast");
    Runnable dismiss = () -> notices.getChildren().remove(notice);
    notice.getChildren().addAll(actions);
    notice.getChildren().add(Views.iconButton(Feather.X, Messages.get("action.close"), () -> {}));
    notice.addEventHandler(ActionEvent.ACTION, _ -> dismiss.run());
    notice.setMaxWidth(USE_PREF_SIZE);
    notices.getChildren().add(notice);
    PauseTransition wait = new PauseTransition(NOTICE_TIME);
    wait.setOnFinished(_ -> dismiss.run());
    wait.play();
  }
}
