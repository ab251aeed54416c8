package dev.consilium.desktop;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.consilium.Consilium;
import dev.consilium.PanelRequest;
import dev.consilium.benchmark.Bench;
import dev.consilium.desktop.composer.Composer;
import dev.consilium.desktop.kit.Scroller;
import dev.consilium.desktop.shell.Launch;
import dev.consilium.desktop.shell.MainWindow;
import dev.consilium.testing.FakeProvider;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.TextArea;
import javafx.stage.Stage;
import org.apache.commons.lang3.StringUtils;

/**
 * Ten experts at ten times real speed, in a window of its own process with the launcher's options.
 */
public final class WindowBenchmark {
  /** Sixteen characters a piece at 500 tokens a second. */
  private static final Duration TEN_TIMES_REAL = Duration.ofMillis(8);

  private static final int TURNS = 40;
  private static final List<Double> WORK = new CopyOnWriteArrayList<>();
  private static final List<Double> DELAYS = Collections.synchronizedList(new ArrayList<>());
  private static final List<Double> CPU = new CopyOnWriteArrayList<>();
  private static final java.lang.management.ThreadMXBean THREADS =
      java.lang.management.ManagementFactory.getThreadMXBean();
  private static long pulseBegan;
  private static long cpuAtPulse;

  private WindowBenchmark() {}

  public static void run(Path folder) throws Exception {
    try (FakeProvider provider = new FakeProvider()) {
      Bench.script(provider, "APPROVE");
      provider.pace(TEN_TIMES_REAL);
      ProcessBuilder window =
          Bench.command(Bench.unlimited(provider.environment(folder, "anthropic")));
      // The cache needs the application's jar first on the class path.
      window.command(
          Path.of(System.getProperty("java.home"), "bin", "java").toString(),
          "@packaging/jvm.options",
          "-XX:AOTCache=target/app/consilium.aot",
          "-cp",
          Path.of("target/app/consilium.jar").toAbsolutePath()
              + File.pathSeparator
              + "target/test-classes",
          WindowBenchmark.class.getName());
      Process process = window.redirectErrorStream(true).start();
      process
          .inputReader(UTF_8)
          .lines()
          .forEach(
              line -> {
                if (line.equals("faster")) {
                  provider.pace(Duration.ZERO);
                  provider.forgetRequests();
                } else {
                  System.out.println(line);
                }
              });
    }
  }

  public static void main(String[] arguments) throws Exception {
    java.util.logging.LogManager.getLogManager().reset();
    Consilium consilium = Consilium.open();
    Launch launch = new Launch(consilium);
    Platform.startup(() -> {});
    Stage stage =
        onUi(
            () -> {
              Stage made = new Stage();
              made.setUserData(new MainWindow(made, launch, _ -> {}));
              made.show();
              watch(made.getScene());
              return made;
            });
    Thread.sleep(3000);
    for (String name : List.of("first run", "second run")) {
      WORK.clear();
      CPU.clear();
      DELAYS.clear();
      consult(consilium, stage, Bench.everyone());
      Bench.row(
          "Ten experts, " + name + ": the UI thread's processor time in a pulse",
          "median %.1f ms, p99 %.1f ms",
          Bench.median(CPU),
          Bench.percentile(CPU, 0.99));
      Bench.row(
          "Ten experts, " + name + ": the same by the clock",
          "median %.1f ms, p99 %.1f ms",
          Bench.median(WORK),
          Bench.percentile(WORK, 0.99));
      Bench.row(
          "Ten experts, " + name + ": the longest wait for the UI thread",
          "%.0f ms",
          Collections.max(List.copyOf(DELAYS)));
    }
    Bench.row("Peak resident memory", "%s MB", status("VmHWM") >> 10);
    System.out.println("faster");
    for (int run = 1; run <= Integer.getInteger("runs", 50); run++) {
      consult(consilium, stage, "default");
      if (run == 10 || run == 50) {
        WORK.clear();
        CPU.clear();
        DELAYS.clear();
        System.gc();
        Bench.row(
            "After " + run + " more runs",
            "%d MB of live heap, %d MB resident",
            (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory()) >> 20,
            status("VmRSS") >> 10);
      }
    }
    longSession(consilium, stage);
    System.exit(0);
  }

  /** Opens a session of many turns, and then pages up through it. */
  private static void longSession(Consilium consilium, Stage stage) throws Exception {
    onUi(() -> ((Button) stage.getScene().lookup("#fresh")), Button::fire);
    String last = consilium.consult(PanelRequest.of("Shard?")).await().spec().id();
    String session = consilium.sessions().entry(last).orElseThrow().session();
    for (int turn = 2; turn <= TURNS; turn++) {
      last =
          consilium
              .consult(PanelRequest.of("And at step " + turn + "?").followUp(session))
              .await()
              .spec()
              .id();
    }
    String join = "/join " + last;
    onUi(() -> (TextArea) stage.getScene().lookup("#problem"), box -> box.setText(join));
    Thread.sleep(2000);
    DELAYS.clear();
    long began = System.nanoTime();
    onUi(() -> ((Button) stage.getScene().lookup("#submit")), Button::fire);
    while (onUi(() -> stage.getScene().lookup("#answer .paragraph-text") == null)) {
      Thread.sleep(5);
    }
    Bench.row(
        "A session of " + TURNS + " turns: until its last answer shows",
        "%.0f ms",
        (System.nanoTime() - began) / 1e6);
    Thread.sleep(1000);
    DELAYS.clear();
    CPU.clear();
    for (int page = 0; page < 100; page++) {
      onUi(() -> (Scroller) stage.getScene().lookup("#thread"), thread -> thread.page(false));
      Thread.sleep(100);
    }
    Bench.row(
        "The same, paging up 100 times: the UI thread's processor time in a pulse",
        "median %.1f ms, p99 %.1f ms",
        Bench.median(CPU),
        Bench.percentile(CPU, 0.99));
    Bench.row(
        "The same: the longest wait for the UI thread",
        "%.0f ms",
        Collections.max(List.copyOf(DELAYS)));
  }

  /** A pulse runs the animation timers in order, then CSS and layout; this timer is the first. */
  private static void watch(Scene scene) {
    new javafx.animation.AnimationTimer() {
      @Override
      public void handle(long now) {
        pulseBegan = System.nanoTime();
        cpuAtPulse = THREADS.getCurrentThreadCpuTime();
      }
    }.start();
    scene.addPostLayoutPulseListener(
        () -> {
          WORK.add((System.nanoTime() - pulseBegan) / 1e6);
          CPU.add((THREADS.getCurrentThreadCpuTime() - cpuAtPulse) / 1e6);
        });
    Thread.ofPlatform()
        .daemon()
        .start(
            () -> {
              while (true) {
                long asked = System.nanoTime();
                DELAYS.add(onUi(() -> (System.nanoTime() - asked) / 1e6));
                LockSupport.parkNanos(5_000_000);
              }
            });
  }

  private static void consult(Consilium consilium, Stage stage, String experts) throws Exception {
    onUi(() -> ((Button) stage.getScene().lookup("#fresh")), Button::fire);
    Thread.sleep(experts.equals("default") ? 0 : 500);
    onUi(
        () -> (Composer) stage.getScene().lookup(".composer-area"),
        composer -> composer.propose("Shard?", experts));
    onUi(() -> ((Button) stage.getScene().lookup("#submit")), Button::fire);
    while (!consilium.isBusy()) {
      Thread.sleep(2);
    }
    while (consilium.isBusy()) {
      // Their panels, all streaming at once, are the most that the window has to draw.
      onUi(
          () -> stage.getScene().lookup("#allPanels"),
          link -> {
            if (link instanceof Button button && stage.getScene().lookup(".panel-grid") == null) {
              button.fire();
            }
          });
      Thread.sleep(20);
    }
    Thread.sleep(400);
  }

  private static <T> T onUi(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, Platform::runLater).join();
  }

  private static <T> void onUi(Supplier<T> target, Consumer<T> action) {
    CompletableFuture.runAsync(() -> action.accept(target.get()), Platform::runLater).join();
  }

  private static long status(String field) throws IOException {
    return Files.readAllLines(Path.of("/proc/self/status")).stream()
        .filter(line -> line.startsWith(field))
        .mapToLong(line -> Long.parseLong(StringUtils.getDigits(line)))
        .findFirst()
        .orElseThrow();
  }
}
