package dev.consilium.launcher;

import static java.util.Objects.requireNonNull;

import dev.consilium.cli.Cli;
import dev.consilium.cli.ExitStatus;
import dev.consilium.cli.Terminal;
import dev.consilium.desktop.DesktopApp;
import dev.consilium.settings.Logs;
import dev.consilium.settings.Settings;
import dev.consilium.support.InputException;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.slf4j.LoggerFactory;

/** Opens the window when there are no arguments, and otherwise runs the command. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    Logs.keepIn(() -> Settings.load(System.getenv()));
    // JavaFX, Lucene and PDFBox print advice for developers through this, on every start.
    java.util.logging.LogManager.getLogManager().reset();
    Terminal terminal = Terminal.ofProcess();
    // Libraries print to System.out, but standard output is kept for answers.
    System.setOut(System.err);
    if (arguments.length > 0) {
      System.exit(Cli.run(List.of(arguments), System.getenv(), terminal));
    }
    try {
      DesktopApp.open();
    } catch (InputException e) {
      terminal.tell(requireNonNull(e.getMessage()));
      System.exit(ExitStatus.BAD_INPUT);
    } catch (RuntimeException | Error e) {
      // The toolkit's thread would keep the process alive, with no window.
      LoggerFactory.getLogger(Main.class).error("The window could not open", e);
      terminal.tell("The window could not open: " + ExceptionUtils.getRootCauseMessage(e));
      System.exit(1);
    }
  }
}
