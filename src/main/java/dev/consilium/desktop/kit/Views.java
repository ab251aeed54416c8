package dev.consilium.desktop.kit;

import dev.consilium.support.Controls;
import dev.consilium.support.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.css.PseudoClass;
import javafx.event.EventHandler;
import javafx.fxml.FXMLLoader;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.TraversalDirection;
import javafx.scene.control.Button;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.ToggleGroup;
import javafx.scene.control.Tooltip;
import javafx.scene.input.Clipboard;
import javafx.scene.input.ClipboardContent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** Small helpers that every view uses. */
public final class Views {
  private Views() {}

  /** Fills {@code view} from the FXML file named after its class; it is its own controller. */
  public static void load(Parent view) {
    Class<?> type = view.getClass();
    FXMLLoader loader =
        new FXMLLoader(type.getResource(type.getSimpleName() + ".fxml"), Messages.BUNDLE);
    loader.setRoot(view);
    loader.setController(view);
    try {
      loader.load();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A hidden node gives up its space. */
  public static void show(Node node, boolean shown) {
    node.setVisible(shown);
    node.setManaged(shown);
  }

  /** Whether {@code node} is in the window, visible and enabled. */
  public static boolean isUsable(Node node) {
    return node.getScene() != null && !node.isDisabled() && upFrom(node).allMatch(Node::isVisible);
  }

  /** {@code node} and then each of its ancestors. */
  static Stream<Node> upFrom(Node node) {
    return Stream.iterate(node, Objects::nonNull, Node::getParent);
  }

  public static <T extends Node> T styled(T node, String... styles) {
    node.getStyleClass().addAll(styles);
    return node;
  }

  public static Label label(String text, String... styles) {
    return styled(new Label(Controls.removed(text)), styles);
  }

  /** A label that keeps its full width when its row is tight. */
  public static Label tag(String text, String... styles) {
    Label label = label(text, styles);
    label.setMinWidth(Region.USE_PREF_SIZE);
    return label;
  }

  public static Label wrapped(String text, String... styles) {
    Label label = label(text, styles);
    label.setWrapText(true);
    label.setMinHeight(Region.USE_PREF_SIZE);
    return label;
  }

  public static Button button(String text, Runnable action, String... styles) {
    Button button = styled(new Button(text), styles);
    button.setMnemonicParsing(false);
    button.setMinWidth(Region.USE_PREF_SIZE);
    button.setOnAction(_ -> action.run());
    return button;
  }

  public static Button iconButton(Ikon icon, String name, Runnable action) {
    Button button = button("", action, "icon-button");
    button.setGraphic(new FontIcon(icon));
    describe(button, name);
    return button;
  }

  public static MenuItem item(String text, Runnable action) {
    MenuItem item = new MenuItem(text);
    item.setMnemonicParsing(false);
    item.setOnAction(_ -> action.run());
    return item;
  }

  /** Names a control that shows no text, for the pointer and for screen readers. */
  public static void describe(Control control, String name) {
    hint(control, () -> name);
    control.setAccessibleText(name);
  }

  /** Gives {@code node} a tooltip, whose words are asked for whenever the pointer moves on it. */
  public static void hint(Node node, Supplier<String> words) {
    // A tooltip is a whole popup window, so it is made only when the pointer comes.
    EventHandler<MouseEvent> update =
        _ ->
            ((Tooltip) node.getProperties().computeIfAbsent(Tooltip.class, _ -> tooltip(node)))
                .setText(words.get());
    node.setOnMouseEntered(update);
    node.setOnMouseMoved(update);
  }

  /** Shows each one's help for screen readers as its tooltip too. */
  public static void hintHelp(Node... nodes) {
    for (Node node : nodes) {
      hint(node, node::getAccessibleHelp);
    }
  }

  private static Tooltip tooltip(Node node) {
    Tooltip tooltip = new Tooltip();
    tooltip.setShowDelay(javafx.util.Duration.millis(400));
    Tooltip.install(node, tooltip);
    return tooltip;
  }

  /** Puts {@code node} in exactly one of an enum's pseudo-classes. */
  public static <E extends Enum<E>> void state(Node node, E current) {
    for (E state : current.getDeclaringClass().getEnumConstants()) {
      flag(node, Words.lower(state), state == current);
    }
  }

  public static void flag(Node node, String pseudoClass, boolean on) {
    node.pseudoClassStateChanged(PseudoClass.getPseudoClass(pseudoClass), on);
  }

  /** Makes toggles behave like tabs: a click on the chosen one leaves it chosen. */
  public static void keepOneSelected(ToggleGroup group) {
    group
        .selectedToggleProperty()
        .addListener(
            (_, before, now) -> {
              if (now == null) {
                Platform.runLater(
                    () -> {
                      if (group.getSelectedToggle() == null) {
                        group.selectToggle(before);
                      }
                    });
              }
            });
  }

  public static void copy(String text) {
    ClipboardContent content = new ClipboardContent();
    content.putString(Controls.removed(text));
    Clipboard.getSystemClipboard().setContent(content);
  }

  /** A text area would keep the Tab key, and trap someone who uses no mouse. */
  public static void letTabLeave(Node area) {
    area.addEventFilter(
        KeyEvent.KEY_PRESSED,
        key -> {
          if (key.getCode() == KeyCode.TAB && !key.isControlDown() && !key.isConsumed()) {
            area.requestFocusTraversal(
                key.isShiftDown() ? TraversalDirection.PREVIOUS : TraversalDirection.NEXT);
            key.consume();
          }
        });
  }

  /** Makes {@code scroll} as tall as its content, up to a limit. */
  public static void growWith(ScrollPane scroll, Region content, double tallest) {
    scroll
        .prefHeightProperty()
        .bind(content.heightProperty().map(height -> Math.min(tallest, height.doubleValue() + 2)));
  }

  /**
   * For one that comes and goes with a run. JavaFX keeps a picture of each viewport in a pool, and
   * does not take it back when the view has gone.
   */
  public static void keepNoPicture(ScrollPane scroll) {
    scroll
        .skinProperty()
        .addListener(
            _ -> scroll.lookupAll(".viewport").forEach(viewport -> viewport.setCache(false)));
  }
}
