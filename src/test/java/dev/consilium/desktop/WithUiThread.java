package dev.consilium.desktop;

import static org.awaitility.Awaitility.await;

import dev.consilium.Consilium;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.kit.Background;
import dev.consilium.testing.WithProvider;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import javafx.application.Platform;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.testfx.api.FxToolkit;

/** For testing a view model: the UI thread runs, and no window opens. */
public abstract class WithUiThread extends WithProvider {
  protected final List<String> notices = new CopyOnWriteArrayList<>();
  protected final Background background = new Background(notices::add);
  private Consilium consilium;
  private Drafts drafts;

  @BeforeAll
  static void startToolkit() throws TimeoutException {
    FxToolkit.registerPrimaryStage();
  }

  /** Opened on first use, with the environment as it is then. */
  protected Consilium consilium() {
    if (consilium == null) {
      consilium = Consilium.open(environment);
    }
    return consilium;
  }

  protected synchronized Drafts drafts() {
    if (drafts == null) {
      drafts = new Drafts(consilium(), () -> notices.add("The drafts were not saved"));
    }
    return drafts;
  }

  /** The next {@link #drafts} starts from what this saves, as after a restart. */
  protected void closeDrafts() {
    if (drafts != null) {
      ui(drafts::close);
      drafts = null;
    }
  }

  @AfterEach
  void closeConsilium() {
    closeDrafts();
    if (consilium != null) {
      consilium.close();
    }
  }

  protected static void ui(Runnable action) {
    CompletableFuture.runAsync(action, Platform::runLater).join();
  }

  protected static <T> T read(Supplier<T> value) {
    return CompletableFuture.supplyAsync(value, Platform::runLater).join();
  }

  /** Waits until {@code condition}, asked on the UI thread, holds. */
  protected static void eventually(Supplier<Boolean> condition) {
    await()
        .pollInterval(Duration.ofMillis(10))
        .atMost(Duration.ofSeconds(40))
        .until(() -> read(condition));
  }
}
