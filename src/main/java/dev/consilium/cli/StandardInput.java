package dev.consilium.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.consilium.PanelRequest;
import dev.consilium.attachments.Attachments;
import dev.consilium.support.InputException;
import dev.consilium.support.TextFiles;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.SystemUtils;

/** Reads what is piped to a command, into memory only. */
final class StandardInput {
  static final String DASH = "-";

  /** Where the system has this link, it leads to the file behind {@code < file}. */
  static final Path PATH = Path.of("/dev/stdin");

  private static final int PATIENCE_SECONDS = 3;

  /** Enough bytes that anything longer is over the limit in any encoding. */
  private static final int MOST_TEXT_BYTES = PanelRequest.LONGEST_PROBLEM * 4 + 16;

  private StandardInput() {}

  /** Where the caller closed standard input, the first file that the JVM opened has its place. */
  static InputStream ofProcess() {
    try {
      if (Files.isSameFile(PATH, Path.of(System.getProperty("java.home"), "lib", "modules"))) {
        return InputStream.nullInputStream();
      }
    } catch (IOException _) {
      // This system has no such link.
    }
    return System.in;
  }

  /** {@code argument}, or standard input if it is a dash. */
  static String textOrInput(Invocation invocation, String argument) throws IOException {
    return argument.equals(DASH)
        ? text(invocation, invocation.terminal().in().readNBytes(MOST_TEXT_BYTES))
        : argument;
  }

  /** Text that was piped without being asked for. */
  static Optional<String> offeredText(Invocation invocation)
      throws IOException, InterruptedException {
    Optional<byte[]> piped = offered(invocation.terminal(), MOST_TEXT_BYTES);
    return piped.isEmpty() ? Optional.empty() : Optional.of(text(invocation, piped.get()));
  }

  private static String text(Invocation invocation, byte[] bytes) throws IOException {
    invocation.consilium().attachments().requireSendable(Attachments.PIPED, PATH);
    if (!TextFiles.isText(bytes)) {
      throw new InputException(
          "Standard input is not text: attach an image or a document with -a FILE or -a -.");
    }
    return decode(invocation.terminal(), bytes);
  }

  /** One line at a time, for a caller that waits for each reply before it writes on. */
  static Stream<String> lines(Terminal terminal) {
    // In this encoding a byte is a character, so each line's bytes come through unchanged.
    return new BufferedReader(new InputStreamReader(terminal.in(), ISO_8859_1))
        .lines()
        .map(line -> Uncheck.apply(bytes -> decode(terminal, bytes), line.getBytes(ISO_8859_1)));
  }

  private static String decode(Terminal terminal, byte[] bytes) throws IOException {
    TextFiles.Decoded decoded = TextFiles.decoded(bytes);
    decoded.doubt("standard input").ifPresent(terminal::tell);
    return decoded.text();
  }

  /**
   * Up to {@code most} bytes that were piped without being asked for. Some callers leave a pipe
   * open that they never write to, so one that stays silent is passed over.
   */
  static Optional<byte[]> offered(Terminal terminal, int most)
      throws IOException, InterruptedException {
    if (terminal.isTypedAt()) {
      return Optional.empty();
    }
    PushbackInputStream in = new PushbackInputStream(terminal.in());
    try {
      int first = inBackground(in::read).get(PATIENCE_SECONDS, TimeUnit.SECONDS);
      if (first < 0) {
        return Optional.empty();
      }
      in.unread(first);
    } catch (TimeoutException _) {
      terminal.tell(
          "Standard input was silent for %d seconds and was passed over. To wait for it, use - as a file or as the question; to skip it, add <%s."
              .formatted(PATIENCE_SECONDS, SystemUtils.IS_OS_WINDOWS ? "NUL" : "/dev/null"));
      return Optional.empty();
    } catch (ExecutionException _) {
      // As under nohup, which opens it for writing only.
      terminal.tell("Standard input cannot be read and was passed over.");
      return Optional.empty();
    }
    return Optional.of(rest(terminal, in, most)).filter(bytes -> !isBlank(bytes));
  }

  /** Once a pipe has spoken it is read to its end, since half a diff would mislead. */
  private static byte[] rest(Terminal terminal, InputStream in, int most)
      throws IOException, InterruptedException {
    FutureTask<byte[]> reading = inBackground(() -> in.readNBytes(most));
    try {
      try {
        return reading.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
      } catch (TimeoutException _) {
        terminal.tell("Waiting for standard input to end.");
        return reading.get();
      }
    } catch (ExecutionException e) {
      throw new IOException("Standard input could not be read to its end.", e);
    }
  }

  private static boolean isBlank(byte[] bytes) {
    return IntStream.range(0, bytes.length).allMatch(i -> Character.isWhitespace(bytes[i] & 0xff));
  }

  private static <T> FutureTask<T> inBackground(Callable<T> read) {
    FutureTask<T> task = new FutureTask<>(read);
    Thread.ofPlatform().daemon().name("standard-input").start(task);
    return task;
  }
}
