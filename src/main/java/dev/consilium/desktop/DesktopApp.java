package dev.consilium.desktop;

import dev.consilium.Consilium;
import dev.consilium.desktop.shell.MainWindow;
import dev.consilium.support.InputException;
import javafx.application.Application;
import javafx.application.Platform;
import javafx.stage.Stage;
import org.slf4j.LoggerFactory;

/** The desktop front end. */
public final class DesktopApp {
  private DesktopApp() {}

  /** Opens the window and returns; the process ends when it is closed. */
  public static void open() {
    Consilium consilium = Consilium.open();
    Runtime.getRuntime().addShutdownHook(new Thread(consilium::close, "close"));
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, e) ->
            LoggerFactory.getLogger(DesktopApp.class).error("Uncaught in {}", thread.getName(), e));

    try {
      Platform.startup(() -> show(consilium));
    } catch (UnsupportedOperationException e) {
      throw new InputException(
          "There is no display for the window: use consult -p \"...\" here, or see consult --help.",
          e);
    }
  }

  private static void show(Consilium consilium) {
    Application host =
        new Application() {
          @Override
          public void start(Stage unused) {}
        };
    Stage stage = new Stage();
    stage.setUserData(
        new MainWindow(stage, consilium, link -> host.getHostServices().showDocument(link)));
    stage.setOnHidden(_ -> new Thread(() -> System.exit(0), "exit").start());
    stage.show();
  }
}
