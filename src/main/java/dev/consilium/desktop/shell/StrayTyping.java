package dev.consilium.desktop.shell;

import dev.consilium.desktop.composer.Composer;
import dev.consilium.desktop.kit.Overlays;
import dev.consilium.desktop.kit.Views;
import java.util.function.BooleanSupplier;
import javafx.application.Platform;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.ComboBoxBase;
import javafx.scene.control.Spinner;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyEvent;
import org.jspecify.annotations.Nullable;

/** Leads typing that would go nowhere, or would press a button, to the page's box for writing. */
final class StrayTyping {
  private StrayTyping() {}

  /** {@code focusBox} moves the focus there, and is false if it cannot. */
  static void lead(Scene scene, BooleanSupplier focusBox) {
    // JavaFX gives the focus of a control that goes to the next, which a space would then press.
    scene
        .focusOwnerProperty()
        .subscribe(
            (before, _) -> {
              if (before != null && !Views.isUsable(before) && !Overlays.isInSheet(before)) {
                Platform.runLater(
                    () -> {
                      if (!takesText(scene.getFocusOwner())) {
                        var _ = focusBox.getAsBoolean();
                      }
                    });
              }
            });
    scene.addEventFilter(
        KeyEvent.KEY_TYPED,
        key -> {
          if (isWriting(key)
              && !takesText(scene.getFocusOwner())
              && focusBox.getAsBoolean()
              && scene.getFocusOwner() instanceof TextInputControl box) {
            box.replaceSelection(key.getCharacter());
            key.consume();
          }
        });
  }

  /** The key that sends works wherever the focus is. It never reaches the page behind a sheet. */
  static void send(Scene scene, Overlays overlays, Runnable sendPage) {
    scene.addEventFilter(
        KeyEvent.KEY_PRESSED,
        key -> {
          if (!Composer.SEND.match(key)) {
            return;
          }
          if (!overlays.hasSheet()) {
            sendPage.run();
            key.consume();
          } else if (scene.getFocusOwner() instanceof TextField field
              && "prompt".equals(field.getId())) {
            field.fireEvent(new ActionEvent());
            key.consume();
          }
        });
  }

  /** A space is left to press the button that has the focus. Ctrl with Alt is AltGr. */
  private static boolean isWriting(KeyEvent key) {
    return !key.getCharacter().isBlank()
        && key.getCharacter().chars().noneMatch(Character::isISOControl)
        && !key.isMetaDown()
        && key.isControlDown() == key.isAltDown();
  }

  private static boolean takesText(@Nullable Node node) {
    return node instanceof TextInputControl
        || node instanceof ComboBoxBase<?>
        || node instanceof Spinner<?>;
  }
}
