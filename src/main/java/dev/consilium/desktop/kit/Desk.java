package dev.consilium.desktop.kit;

import dev.consilium.Consilium;
import dev.consilium.desktop.drafts.Drafts;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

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

  public Links links() {
    return new Links(browser, navigator);
  }

  public Background background() {
    return new Background(overlays::notify);
  }

  public void follow(String link) {
    links().follow(link);
  }

  public <T> Thread fetch(Callable<T> work, Consumer<T> done, Consumer<String> failed) {
    return background().fetch(work, done, failed);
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
