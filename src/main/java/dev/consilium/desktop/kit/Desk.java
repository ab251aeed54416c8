package dev.consilium.desktop.kit;

import static java.util.Objects.requireNonNullElse;

import dev.consilium.Consilium;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.models.ModelFailure;
import dev.consilium.sessions.Wikilinks;
import dev.consilium.support.InputException;
import dev.consilium.support.Markdown;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import javafx.application.Platform;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What every view may use: the engine, the drafts, the overlays, the browser, navigation and
 * background work.
 */
public record Desk(
    Consilium consilium,
    Drafts drafts,
    Overlays overlays,
    Consumer<String> browser,
    Consumer<String> navigator) {
  /** Starts a link to a stored run or room. */
  public static final String ENTRY_LINK = "entry:";

  private static final Logger LOG = LoggerFactory.getLogger(Desk.class);

  /** Opens a link that the user clicked, if it leads to the web or to something stored. */
  public void follow(String link) {
    if (Markdown.isWebLink(link)) {
      browser.accept(link);
    } else if (link.startsWith(ENTRY_LINK)) {
      navigator.accept(Wikilinks.id(link.substring(ENTRY_LINK.length())));
    }
  }

  /** Runs {@code work} off the UI thread, then one of the two callbacks on it. */
  public <T> Thread fetch(Callable<T> work, Consumer<T> done, Consumer<String> failed) {
    return Thread.ofVirtual()
        .name("window-work")
        .start(
            () -> {
              try {
                T result = work.call();
                Platform.runLater(() -> done.accept(result));
              } catch (Exception e) {
                if (!(e instanceof InputException
                    || e instanceof ModelFailure
                    || e instanceof InterruptedException)) {
                  LOG.error("Background work failed", e);
                }
                Platform.runLater(
                    () -> failed.accept(requireNonNullElse(e.getMessage(), e.toString())));
              }
            });
  }

  /** As the other, with a failure shown as a notice. */
  public <T> void fetch(Callable<T> work, Consumer<T> done) {
    fetch(work, done, overlays::notify);
  }

  /** Keeps what is typed into the form of this name. */
  public Unsaved unsaved(String form) {
    return new Unsaved(drafts, form);
  }

  public void perform(Runnable work, Runnable done) {
    fetch(Executors.callable(work, true), _ -> done.run());
  }
}
