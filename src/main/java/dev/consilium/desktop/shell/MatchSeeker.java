package dev.consilium.desktop.shell;

import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.markdown.MarkdownView;
import dev.consilium.report.Snippet;
import java.util.Optional;
import javafx.animation.AnimationTimer;
import javafx.scene.Node;
import javafx.scene.input.MouseEvent;

/** Scrolls a page that is opening to a search's match, and marks it. */
final class MatchSeeker extends AnimationTimer {
  /** A page is drawn a part at a time, over a few frames. */
  private static final int MOST_FRAMES = 40;

  private final Node page;
  private final Snippet match;
  private final Runnable notShown;
  private int framesLeft = MOST_FRAMES;

  private MatchSeeker(Node page, Snippet match, Runnable notShown) {
    this.page = page;
    this.match = match;
    this.notShown = notShown;
  }

  /** {@code notShown} runs if the words are in a part of the record that the page folds away. */
  static void seek(Node page, Snippet match, Runnable notShown) {
    if (match.place() == Snippet.Place.PROCESS) {
      notShown.run();
    } else {
      new MatchSeeker(page, match, notShown).start();
    }
  }

  @Override
  public void handle(long now) {
    if (page.getScene() == null || page.lookupAll(".markdown").stream().anyMatch(this::marks)) {
      stop();
    } else if (--framesLeft == 0) {
      stop();
      notShown.run();
    }
  }

  private boolean marks(Node node) {
    if (!(node instanceof MarkdownView view) || !Views.isUsable(view) || view.getHeight() == 0) {
      return false;
    }
    Optional<Occurrence> found = Occurrence.of(match, view.plainText());
    found.ifPresent(
        place -> {
          view.highlight(place.words(), place.number());
          Views.flag(view, "match", true);
          view.addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> Views.flag(view, "match", false));
        });
    return found.isPresent();
  }
}
