package dev.consilium.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.support.Controls;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.SystemUtils;
import org.jline.terminal.spi.SystemStream;

/** The command's three streams. Nothing written through it can carry a control sequence. */
public final class Terminal {
  private static final String CLEAR_LINE = "\r\033[2K";
  private static final String WRAP_OFF = "\033[?7l";
  private static final String WRAP_ON = "\033[?7h";

  private final InputStream in;
  private final StandardOutput watched;
  private final PrintStream out;
  private final PrintStream err;
  private final BooleanSupplier isLive;
  private final BooleanSupplier isTypedAt;
  private final Supplier<Screen> outScreen;
  private final Supplier<Screen> errScreen;
  private boolean showingStatus;
  private String lostOutputAdvice = "";

  /** One whose input is a pipe or a file. */
  public Terminal(InputStream in, OutputStream out, OutputStream err, BooleanSupplier isLive) {
    this(in, out, err, isLive, () -> false, () -> Screen.PIPE, () -> Screen.PIPE);
  }

  /** One whose output and errors both go to {@code screen}. */
  public Terminal(InputStream in, OutputStream both, Screen screen) {
    this(in, both, both, () -> true, () -> true, () -> screen, () -> screen);
  }

  private Terminal(
      InputStream in,
      OutputStream out,
      OutputStream err,
      BooleanSupplier isLive,
      BooleanSupplier isTypedAt,
      Supplier<Screen> outScreen,
      Supplier<Screen> errScreen) {
    this.outScreen = outScreen;
    this.errScreen = errScreen;
    this.in = in;
    watched = new StandardOutput(out);
    this.out = new PrintStream(watched, true, UTF_8);
    this.err = new PrintStream(err, true, UTF_8);
    this.isLive = isLive;
    this.isTypedAt = isTypedAt;
  }

  public static Terminal ofProcess() {
    if (SystemUtils.IS_OS_WINDOWS) {
      WindowsConsole.prepare();
    }
    return new Terminal(
        StandardInput.ofProcess(),
        new FileOutputStream(FileDescriptor.out),
        new FileOutputStream(FileDescriptor.err),
        Tty::isStandardError,
        Tty::isStandardInput,
        () -> Tty.screen(SystemStream.Output),
        () -> Tty.screen(SystemStream.Error));
  }

  boolean hasKeyboard() {
    return Optional.ofNullable(System.console()).filter(Console::isTerminal).isPresent();
  }

  /** Whether standard input is a terminal, wherever the output goes. */
  boolean isTypedAt() {
    return isTypedAt.getAsBoolean();
  }

  /** Empty unless someone is at the keyboard. */
  Optional<String> askSecret(String question) {
    return Optional.ofNullable(isLive() ? System.console() : null)
        .map(console -> console.readPassword("%s", Controls.removed(question)))
        .map(String::new);
  }

  /** False unless someone at the keyboard says yes. */
  boolean confirm(String question) {
    return Optional.ofNullable(hasKeyboard() ? System.console() : null)
        .map(console -> console.readLine("%s", Controls.removed(question)))
        .filter(answer -> answer.strip().matches("(?i)y(es)?"))
        .isPresent();
  }

  /** For a protocol that does its own escaping. */
  OutputStream rawOut() {
    return out;
  }

  InputStream in() {
    return in;
  }

  /** Whether standard error is a terminal that can redraw a line. */
  boolean isLive() {
    return isLive.getAsBoolean();
  }

  /** Writes a result to standard output. */
  synchronized void print(String text) {
    clearStatus();
    out.println(Controls.removed(text));
  }

  /** Plain lines, which are wrapped at words for a person. */
  synchronized void list(String lines) {
    print(outScreen.get().wrapped(lines));
  }

  /** Whether a person reads standard output. */
  boolean isRead() {
    return outScreen.get().isTerminal();
  }

  /** A result in Markdown, which is rendered for a person. */
  synchronized void show(String markdown) {
    clearStatus();
    out.println(outScreen.get().markdown(markdown));
  }

  /** The same, on standard error, with an empty line before it. */
  synchronized void remark(String markdown) {
    clearStatus();
    err.println("\n" + errScreen.get().markdown(markdown));
  }

  /** JSON keeps its control characters, as escapes. */
  void print(JsonNode json) {
    print(Controls.escaped(json.toPrettyString()));
  }

  boolean canPrint() {
    return !watched.isBroken();
  }

  /** What to tell the user should standard output fail. */
  synchronized void ifOutputIsLost(String advice) {
    lostOutputAdvice = advice;
  }

  /** Says so, and returns true, if something printed did not arrive. */
  synchronized boolean reportLostOutput() {
    Optional<String> loss = watched.loss();
    loss.ifPresent(
        cause ->
            tell(
                ("Standard output could not be written (" + cause + ").\n" + lostOutputAdvice)
                    .strip()));
    return loss.isPresent();
  }

  /** Writes progress or an error to standard error. */
  public synchronized void tell(String text) {
    clearStatus();
    err.println(errScreen.get().wrapped(text));
  }

  /** Replaces the line at the bottom of a live terminal. */
  synchronized void status(String line) {
    err.print(CLEAR_LINE + WRAP_OFF + Controls.removed(StringUtils.normalizeSpace(line)) + WRAP_ON);
    err.flush();
    showingStatus = true;
  }

  synchronized void clearStatus() {
    if (showingStatus) {
      err.print(CLEAR_LINE);
      err.flush();
      showingStatus = false;
    }
  }
}
