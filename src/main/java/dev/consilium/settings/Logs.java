package dev.consilium.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.rolling.RollingFileAppender;
import ch.qos.logback.core.rolling.SizeAndTimeBasedRollingPolicy;
import ch.qos.logback.core.spi.ContextAwareBase;
import ch.qos.logback.core.util.FileSize;
import dev.consilium.support.InputException;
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
    try {
      root.addAppender(appender(context, current));
    } catch (InputException _) {
      // The home is unusable, which the user hears from whatever needs it next.
    }
    return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
  }

  private static RollingFileAppender<ILoggingEvent> appender(
      LoggerContext context, Supplier<Settings> current) {
    PatternLayoutEncoder encoder =
        new PatternLayoutEncoder() {
          @Override
          public byte[] encode(ILoggingEvent event) {
            return current.get().redact(getLayout().doLayout(event)).getBytes(UTF_8);
          }
        };
    encoder.setContext(context);
    encoder.setPattern("%d %level [%thread] %logger{30} %msg%n");
    encoder.start();

    RollingFileAppender<ILoggingEvent> appender = new RollingFileAppender<>();
    appender.setContext(context);
    SizeAndTimeBasedRollingPolicy<ILoggingEvent> policy = new SizeAndTimeBasedRollingPolicy<>();
    policy.setContext(context);
    policy.setParent(appender);
    String folder = current.get().home().folder("logs").toString().replace('\\', '/');
    // The pattern has no escape, so a % in the path is written as a date format of that one sign.
    policy.setFileNamePattern(folder.replace("%", "%d{%,aux}") + "/consilium-%d.%i.log");
    policy.setMaxFileSize(FileSize.valueOf("2MB"));
    policy.setTotalSizeCap(FileSize.valueOf("20MB"));
    policy.setMaxHistory(14);
    policy.setCleanHistoryOnStart(true);
    policy.start();

    appender.setEncoder(encoder);
    appender.setRollingPolicy(policy);
    appender.setPrudent(true);
    appender.start();
    return appender;
  }
}
