package dev.consilium.settings;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.core.spi.ContextAwareBase;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** Warnings go to rotating files in the home, with keys masked, and never to standard output. */
public final class Logs extends ContextAwareBase implements Configurator {
  private static volatile @Nullable Supplier<Settings> settings;

  /** Call before anything logs. Without it, logging is left to the program that embeds us. */
  public static void keepIn(Supplier<Settings> current) {
    settings = current;
  }

  @Override
  public ExecutionStatus configure(LoggerContext context) {
    Supplier<Settings> current = settings;
    if (current == null) {
      // With no configuration of the embedding program's, Logback would print every debug line.
      boolean configured =
          System.getProperty("logback.configurationFile") != null
              || Stream.of("logback.xml", "logback-test.xml")
                  .anyMatch(name -> Logs.class.getClassLoader().getResource(name) != null);
      return configured
          ? ExecutionStatus.INVOKE_NEXT_IF_ANY
          : ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
    }
    var root = context.getLogger(Logger.ROOT_LOGGER_NAME);
    root.setLevel(Level.WARN);
    // These libraries quote prompts and replies in their warnings.
    context.getLogger("dev.langchain4j").setLevel(Level.OFF);
    context.getLogger("io.modelcontextprotocol").setLevel(Level.OFF);
    // These quote documents that have not been masked yet.
    context.getLogger("org.apache.poi").setLevel(Level.OFF);
    context.getLogger("org.apache.james").setLevel(Level.OFF);
    // Logback reports its own trouble, such as a full disk, on standard output unless someone
    // listens.
    context.getStatusManager().add(new ch.qos.logback.core.status.NopStatusListener());
    LogFiles files = new LogFiles(current);
    files.setContext(context);
    files.start();
    root.addAppender(files);
    return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
  }
}
