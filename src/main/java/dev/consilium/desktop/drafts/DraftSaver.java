package dev.consilium.desktop.drafts;

import dev.consilium.Hold;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/** Writes drafts in the background, soon after each change, however long the typing goes on. */
final class DraftSaver {
  private static final Duration DELAY = Duration.ofMillis(250);
  private static final Executor SOON =
      CompletableFuture.delayedExecutor(
          DELAY.toMillis(),
          TimeUnit.MILLISECONDS,
          work -> Thread.ofVirtual().name("drafts").start(work));

  private final DraftFiles files;
  private final Runnable onFailure;
  private final Object writing = new Object();
  private final List<Hold> spent = new ArrayList<>();
  private Saved latest = Saved.NOTHING;
  private boolean due;
  private boolean failing;
  private boolean closed;

  /** {@code onFailure} is called on any thread, when saving starts to fail. */
  DraftSaver(DraftFiles files, Runnable onFailure) {
    this.files = files;
    this.onFailure = onFailure;
  }

  /** {@code holds} are closed once {@code saved} holds its attachments itself. */
  synchronized void saveSoon(Saved saved, List<Hold> holds) {
    latest = saved;
    spent.addAll(holds);
    if (!due) {
      due = true;
      // Closing a hold sweeps, which can wait for the database, so no write waits for that.
      SOON.execute(() -> save().forEach(Hold::close));
    }
  }

  private List<Hold> save() {
    synchronized (writing) {
      Saved saved;
      List<Hold> outdated;
      synchronized (this) {
        if (closed || !(due || failing)) {
          return List.of();
        }
        due = false;
        saved = latest;
        outdated = new ArrayList<>(spent);
        spent.clear();
      }
      boolean failed = !files.save(saved, outdated);
      if (failed && !failing) {
        onFailure.run();
      }
      failing = failed;
      return outdated;
    }
  }

  /** Writes what is due. Holds are left to end with the process. */
  void close() {
    synchronized (writing) {
      var _ = save();
      closed = true;
      files.close();
    }
  }
}
