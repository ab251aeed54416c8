package dev.consilium.desktop.shell;

import dev.consilium.desktop.kit.Page;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.markdown.MarkdownView;
import dev.consilium.desktop.run.ThreadView;
import dev.consilium.panel.steps.Steps;
import dev.consilium.report.StreamingText;
import dev.consilium.support.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.TextArea;
import javafx.scene.layout.Pane;
import javafx.stage.Stage;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.ThreadUtils;

/**
 * Takes a window through a first consultation, so that the ahead-of-time cache holds the classes
 * and the profiles that a real one needs. Never on the UI thread.
 */
public record Rehearsal(Stage stage) {
  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final Duration GLANCE = Duration.ofMillis(150);

  /**
   * Sends a problem, and then follows a stored run to its answer.
   *
   * @param run the id of a stored run that is still going
   * @param advance stores more of that run, and says whether there was any
   * @throws IllegalStateException if a view that it expects does not appear
   */
  public void play(String run, BooleanSupplier advance) {
    send("Should we shard?");
    on("#showProcess", _ -> {});
    press("#fresh");
    send("/join " + run);
    on(".review-graph", _ -> {});
    press("#allPanels");
    while (advance.getAsBoolean()) {
      on(".run-view", thread -> ((Page) thread).reload());
    }
    on("#signoff-A", _ -> {});
    press("#findingsTab");
    press("#back");
    on(".run-view", thread -> ((ThreadView) thread).seeChanges());
    on("#changes", _ -> {});
    stream(onUi(() -> ((MarkdownView) stage.getScene().lookup("#answer")).source()));
  }

  private void send(String text) {
    on("#problem", box -> ((TextArea) box).setText(text));
    press("#submit");
  }

  /** A stored run has only whole replies. */
  private void stream(String reply) {
    MarkdownView view = onUi(() -> new MarkdownView(_ -> {}));
    on("#stage", page -> ((Pane) page).getChildren().add(view));
    for (int end = 0; end < reply.length(); end += 40) {
      String sofar = StreamingText.of(Steps.SYNTHESIS, reply.substring(0, end));
      var _ = StreamingText.of(Steps.NOTES, StringUtils.chop(Json.write(Map.of("text", sofar))));
      var _ =
          onUi(
              () -> {
                view.stream(sofar);
                view.applyCss();
                view.layout();
                return view;
              });
    }
  }

  private void press(String query) {
    on(query, button -> ((ButtonBase) button).fire());
  }

  /** Waits for a node to show, acts on it, and gives the window time to draw. */
  private void on(String query, Consumer<Node> action) {
    Instant limit = Instant.now().plus(PATIENCE);
    boolean isDone = false;
    while (!isDone) {
      if (Instant.now().isAfter(limit)) {
        throw new IllegalStateException(query + " never appeared");
      }
      isDone =
          onUi(
              () -> {
                Optional<Node> found =
                    Optional.ofNullable(stage.getScene().lookup(query)).filter(Views::isUsable);
                found.ifPresent(action);
                return found.isPresent();
              });
      ThreadUtils.sleepQuietly(GLANCE);
    }
  }

  private static <T> T onUi(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, Platform::runLater)
        .orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS)
        .join();
  }
}
