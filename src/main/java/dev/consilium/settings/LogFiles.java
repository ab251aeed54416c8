package dev.consilium.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.AppenderBase;
import ch.qos.logback.core.rolling.RollingFileAppender;
import ch.qos.logback.core.rolling.SizeAndTimeBasedRollingPolicy;
import ch.qos.logback.core.util.FileSize;
import dev.consilium.support.InputException;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The rotating files in the home, with keys masked. They are opened by the first warning, since
 * most commands have none and would start more slowly.
 */
final class LogFiles extends AppenderBase<ILoggingEvent> {
  private final Supplier<Settings> settings;
  private @Nullable Appender<ILoggingEvent> files;

  LogFiles(Supplier<Settings> settings) {
    this.settings = settings;
  }

  @Override
  protected void append(ILoggingEvent event) {
    try {
      if (files == null) {
        files = open();
      }
      files.doAppend(event);
    } catch (InputException _) {
      // The home is unusable, which the user hears from whatever needs it next.
    }
  }

  @Override
  public synchronized void stop() {
    Optional.ofNullable(files).ifPresent(Appender::stop);
    super.stop();
  }

  private Appender<ILoggingEvent> open() {
    PatternLayoutEncoder encoder =
        new PatternLayoutEncoder() {
          @Override
          public byte[] encode(ILoggingEvent event) {
            return settings.get().redact(getLayout().doLayout(event)).getBytes(UTF_8);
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
    String folder = settings.get().home().folder("logs").toString().replace('\\', '/');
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
