package dev.consilium.desktop;

import dev.consilium.Consilium;
import dev.consilium.desktop.shell.Launch;
import dev.consilium.desktop.shell.MainWindow;
import dev.consilium.desktop.shell.Rehearsal;
import dev.consilium.support.InputException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import javafx.application.Application;
import javafx.application.Platform;
import javafx.stage.Stage;
import org.slf4j.LoggerFactory;

/** The desktop front end. */
public final class DesktopApp {
  private DesktopApp() {}

  /** Opens the window and returns; the process ends when it is closed. */
  public static void open() {
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, e) ->
            LoggerFactory.getLogger(DesktopApp.class).error("Uncaught in {}", thread.getName(), e));
    // The toolkit starts while the files are read. Its thread must be no daemon, like its maker.
    CompletableFuture<Void> toolkit =
        CompletableFuture.runAsync(
            () -> Platform.startup(() -> {}), work -> new Thread(work, "toolkit").start());
    Consilium consilium = Consilium.open();
    Runtime.getRuntime().addShutdownHook(new Thread(consilium::close, "close"));
    Launch launch = new Launch(consilium);
    try {
      toolkit.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof UnsupportedOperationException
          ? new InputException(
              "There is no display for the window: use consult -p \"...\" here, or see consult --help.",
              e)
          : e;
    }
    CompletableFuture.runAsync(() -> show(launch), Platform::runLater).join();
  }

  private static void show(Launch launch) {
    Application host =
        new Application() {
          @Override
          public void start(Stage unused) {}
        };
    Stage stage = new Stage();

    MainWindow window =
        new MainWindow(stage, launch, link -> host.getHostServices().showDocument(link));
    stage.setOnHidden(_ -> new Thread(() -> exit(window), "exit").start());
    stage.show();
  }

  private static void exit(MainWindow window) {
    try {
      window.awaitSaved();
    } finally {
      System.exit(0);
    }
  }

  /** Plays a {@link Rehearsal} with no display. Failing only makes start-up slower. */
  public static void rehearse(
      Map<String, String> environment, String run, BooleanSupplier advance) {
    System.setProperty("glass.platform", "Headless");
    System.setProperty("prism.order", "sw");
    try (Consilium consilium = Consilium.open(environment)) {
      Launch launch = new Launch(consilium);
      Stage shown =
          CompletableFuture.supplyAsync(
                  () -> {
                    Stage stage = new Stage();
                    var _ = new MainWindow(stage, launch, _ -> {});
                    stage.setX(0);
                    stage.setY(0);
                    stage.show();
                    return stage;
                  },
                  Platform::startup)
              .orTimeout(1, TimeUnit.MINUTES)
              .join();
      new Rehearsal(shown).play(run, advance);
    } catch (RuntimeException | LinkageError e) {
      System.err.println("The window's rehearsal ended early: " + e);
    }
  }
}
