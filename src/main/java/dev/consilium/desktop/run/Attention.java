package dev.consilium.desktop.run;

import java.time.Duration;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;

/** Whether someone has begun to read a view: they have touched it, or had its words before them. */
final class Attention {
  private static final long A_GLANCE = Duration.ofSeconds(2).toNanos();

  /** Paintings further apart than this had another page between them. */
  private static final long LONGEST_GAP = Duration.ofSeconds(1).toNanos();

  private boolean touched;
  private long inView;
  private long lastPainted = System.nanoTime();

  Attention(Node view) {
    Stream.of(MouseEvent.MOUSE_PRESSED, KeyEvent.KEY_PRESSED)
        .forEach(type -> view.addEventFilter(type, _ -> touch()));
  }

  void touch() {
    touched = true;
  }

  /** Call it at each painting of the view. */
  void painted(boolean hasWords) {
    long now = System.nanoTime();
    if (hasWords && now - lastPainted < LONGEST_GAP) {
      inView += now - lastPainted;
    }
    lastPainted = now;
  }

  /** Another text has taken the place of the one that was read. */
  void forget() {
    touched = false;
    inView = 0;
  }

  boolean isTouched() {
    return touched;
  }

  boolean isHeld() {
    return touched || inView > A_GLANCE;
  }
}
