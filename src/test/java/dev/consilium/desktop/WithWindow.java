package dev.consilium.desktop;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;
import static org.awaitility.Awaitility.await;

import dev.consilium.Consilium;
import dev.consilium.desktop.attach.AttachmentTray;
import dev.consilium.desktop.kit.Pacer;
import dev.consilium.desktop.kit.Scroller;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.markdown.MarkdownView;
import dev.consilium.desktop.shell.Launch;
import dev.consilium.desktop.shell.MainWindow;
import dev.consilium.testing.WithProvider;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.event.ActionEvent;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.Labeled;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.DataFormat;
import javafx.scene.input.DragEvent;
import javafx.scene.input.Dragboard;
import javafx.scene.input.TransferMode;
import javafx.scene.text.Text;
import javafx.stage.PopupWindow;
import javafx.stage.Stage;
import javafx.stage.Window;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.kordamp.ikonli.javafx.FontIcon;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;

/** A test of the real window, with no display. */
abstract class WithWindow extends WithProvider {
  protected final FxRobot robot = new FxRobot();
  protected final List<String> browsed = new CopyOnWriteArrayList<>();
  protected Consilium consilium;
  protected Stage stage;

  /** Failures on the window's own threads are checked when it closes. */
  @BeforeEach
  protected void forgetFailures() {
    WaitForAsyncUtils.clearExceptions();
  }

  protected void openWindow() throws Exception {
    FxToolkit.registerPrimaryStage();
    Platform.setImplicitExit(false);
    consilium = Consilium.open(environment);
    Launch launch = new Launch(consilium);
    robot.interact(
        () -> {
          stage = new Stage();
          stage.setUserData(new MainWindow(stage, launch, browsed::add));
          stage.setX(0);
          stage.setY(0);
          stage.show();
          stage.requestFocus();
        });
  }

  @AfterEach
  protected void closeWindow() {
    if (stage != null) {
      List<Window> windows = onUi(() -> List.copyOf(Window.getWindows()));
      robot.interact(() -> windows.reversed().forEach(Window::hide));
      windows.stream()
          .map(Window::getUserData)
          .filter(MainWindow.class::isInstance)
          .forEach(window -> ((MainWindow) window).awaitSaved());
      consilium.close();
      stage = null;
      org.assertj.core.api.Assertions.assertThatCode(WaitForAsyncUtils::checkException)
          .doesNotThrowAnyException();
    }
  }

  protected <T> T onUi(Callable<T> read) {
    return WaitForAsyncUtils.waitForAsyncFx(20_000, read);
  }

  protected void until(Callable<Boolean> condition) {
    await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(30))
        .atMost(patience())
        .until(() -> onUi(condition));
  }

  protected Duration patience() {
    return Duration.ofSeconds(30);
  }

  protected void untilShown(String text) {
    try {
      until(() -> visibleText(stage.getScene().getRoot()).contains(text));
    } catch (RuntimeException e) {
      throw new AssertionError("\"" + text + "\" never appeared in:\n" + screenNow(), e);
    }
  }

  protected String screen() {
    return painted(this::screenNow);
  }

  private String screenNow() {
    return onUi(() -> visibleText(stage.getScene().getRoot()));
  }

  protected String textOf(String query) {
    return painted(() -> onUi(() -> visibleText(robot.lookup(query).query())));
  }

  /** A view's parts change in turn, so what a test waited for may come before what it reads. */
  private String painted(Supplier<String> text) {
    if (!Platform.isFxApplicationThread()) {
      untilPainted();
    }
    return text.get();
  }

  private static String visibleText(Node node) {
    return switch (node) {
      case Node hidden when !hidden.isVisible() -> "";
      case MarkdownView markdown -> markdown.plainText() + "\n";
      case FontIcon _ -> "";
      case Text text ->
          text.getParent() instanceof Labeled label
              ? label.getText() + "\n"
              : text.getText() + "\n";
      case Parent parent ->
          parent.getChildrenUnmodifiable().stream().map(WithWindow::visibleText).collect(joining());
      default -> "";
    };
  }

  protected boolean has(String query) {
    return shown(query).isPresent();
  }

  protected void click(String query) {
    press(query);
    settle();
  }

  /** Clicks each in turn, without waiting for the screen to settle. */
  protected void press(String... queries) {
    for (String query : queries) {
      until(() -> shown(query).isPresent());
      boolean isDone = false;
      while (!isDone) {
        isDone = clickLands(query);
      }
    }
  }

  /** False if it is a button that slipped from under the pointer, and so did not fire. */
  private boolean clickLands(String query) {
    // A line that appears meanwhile may move it.
    Point2D middle = middleOf(query);
    for (Point2D aimed = null; !middle.equals(aimed); middle = middleOf(query)) {
      aimed = middle;
      // The robot would glide there in up to 200 steps, and the window redraw for each.
      robot.robotContext().getMouseRobot().move(aimed);
    }
    AtomicBoolean fired = new AtomicBoolean();
    Node target =
        onUi(
            () -> {
              Node node = shown(query).orElseThrow();
              node.addEventFilter(ActionEvent.ACTION, _ -> fired.set(true));
              return node;
            });
    Point2D clicked = middle;
    robot.clickOn(clicked);
    return !(target instanceof Button)
        || fired.get()
        || onUi(
            () ->
                fired.get()
                    || !Views.isUsable(target)
                    || target.getLayoutBounds().contains(target.screenToLocal(clicked)));
  }

  private Point2D middleOf(String query) {
    WaitForAsyncUtils.waitForFxEvents();
    return onUi(
        () -> {
          stage.getScene().getRoot().applyCss();
          stage.getScene().getRoot().layout();
          Node node = shown(query).orElseThrow();
          scrollTo(node);
          stage.getScene().getRoot().layout();
          Bounds box = node.localToScreen(node.getLayoutBounds());
          return new Point2D(box.getCenterX(), box.getCenterY());
        });
  }

  private static void scrollTo(Node node) {
    Scroller.around(node).ifPresent(thread -> thread.bring(node, node::getLayoutBounds));
    for (Node outer = node.getParent(); outer != null; outer = outer.getParent()) {
      if (outer instanceof ScrollPane pane) {
        Bounds box = node.localToScene(node.getLayoutBounds());
        double hidden = pane.getContent().getLayoutBounds().getHeight() - pane.getHeight();
        double y = pane.sceneToLocal(box).getCenterY();
        if (hidden > 0 && (y < 0 || y > pane.getHeight())) {
          pane.setVvalue(Math.clamp(pane.getVvalue() + (y - pane.getHeight() / 2) / hidden, 0, 1));
        }
      }
    }
  }

  protected String typedIn(String query) {
    return robot.lookup(query).queryTextInputControl().getText();
  }

  /** Waits until the screen has stopped changing, or for a second if a stream keeps it going. */
  private void settle() {
    String before = "";
    for (int look = 0; look < 10 && !before.equals(screenNow()); look++) {
      before = screenNow();
      robot.sleep(90);
    }
    untilPainted();
  }

  /** Views come a part at a time, and are laid out only at the end of a pulse. */
  protected void untilPainted() {
    until(() -> Pacer.isIdle() && !stage.getScene().getRoot().isNeedsLayout());
  }

  /** The topmost visible match. */
  private Optional<Node> shown(String query) {
    return robot.lookup(query).queryAll().stream()
        .filter(
            node ->
                node.getScene() != null
                    && node.getScene().getWindow() != null
                    && node.getScene().getWindow().isShowing())
        .filter(
            node ->
                Stream.iterate(node, Objects::nonNull, Node::getParent).allMatch(Node::isVisible))
        .max(comparing(node -> node.getScene().getWindow() instanceof PopupWindow));
  }

  protected void enter(String query, String text) {
    until(() -> robot.lookup(query).tryQuery().isPresent());
    // With two windows open, TestFX would pick either.
    robot.interact(
        () ->
            robot
                .from(stage.getScene().getRoot())
                .lookup(query)
                .queryTextInputControl()
                .setText(text));
  }

  protected void ask(String problem) {
    enter("#problem", problem);
    until(() -> !robot.lookup("#submit").query().isDisabled());
    // Not by the mouse, since the experts suggested for the problem move the button when they come.
    robot.interact(
        () -> {
          Button submit = robot.from(stage.getScene().getRoot()).lookup("#submit").queryButton();
          submit.requestFocus();
          submit.fire();
        });
    settle();
  }

  /** Sends the window the events of a drop from a file manager. */
  protected void drop(Path... paths) {
    robot.interact(
        () -> {
          Dragboard board =
              com.sun.javafx.scene.input.DragboardHelper.createDragboard(
                  com.sun.javafx.tk.Toolkit.getToolkit().createLocalClipboard());
          board.setContent(
              Map.of(DataFormat.FILES, Arrays.stream(paths).map(Path::toFile).toList()));
          robot
              .lookup(".side")
              .query()
              .fireEvent(
                  new DragEvent(
                      DragEvent.DRAG_DROPPED,
                      board,
                      0,
                      0,
                      0,
                      0,
                      TransferMode.COPY,
                      null,
                      null,
                      null));
        });
  }

  /** Waits for the run's answer, and turns to it if it was only offered. */
  protected void untilAnswered() {
    until(
        () ->
            !has("#stop")
                && (has("#readAnswer") || (has("#process") && !has(".outcome:unreviewed"))));
    if (onUi(() -> has("#readAnswer"))) {
      robot.interact(() -> robot.lookup("#readAnswer").queryButton().fire());
    }
    settle();
  }

  /** Opens the column with the experts' positions, the graph and the findings. */
  protected void showProcess() {
    until(() -> has("#showProcess"));
    robot.interact(() -> robot.lookup("#showProcess").<ToggleButton>query().setSelected(true));
    until(() -> has(".review-graph"));
    untilPainted();
  }

  protected void showPanels() {
    showProcess();
    click("#allPanels");
  }

  protected void resize(int width, int height) {
    robot.interact(
        () -> {
          stage.setWidth(width);
          stage.setHeight(height);
        });
  }

  /**
   * Saves the window, with any popups over it, under {@code target/screenshots}, if it is drawn.
   */
  protected void screenshot(String name) throws IOException {
    if (!Boolean.getBoolean("quantum.norenderjobs")) {
      robot.sleep(500);
      screenshotNow(name);
    }
  }

  protected void screenshotNow(String name) throws IOException {
    BufferedImage image =
        onUi(
            () -> {
              BufferedImage all = pixels(stage);
              Window.getWindows().stream()
                  .filter(window -> window instanceof PopupWindow)
                  .forEach(
                      popup ->
                          all.getGraphics()
                              .drawImage(
                                  pixels(popup),
                                  (int) (popup.getX() - stage.getX()),
                                  (int) (popup.getY() - stage.getY()),
                                  null));
              return all;
            });
    ImageIO.write(
        image,
        "png",
        Files.createDirectories(Path.of("target/screenshots")).resolve(name + ".png").toFile());
  }

  private static BufferedImage pixels(Window window) {
    return AttachmentTray.pixels(window.getScene().snapshot(null));
  }
}
