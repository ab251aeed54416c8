package dev.consilium.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.io.output.ProxyOutputStream;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** Remembers why a write failed, which a {@code PrintStream} would swallow. */
final class StandardOutput extends ProxyOutputStream {
  private volatile @Nullable IOException failure;

  StandardOutput(OutputStream out) {
    super(out);
  }

  @Override
  protected void handleIOException(IOException e) throws IOException {
    failure = e;
    throw e;
  }

  boolean isBroken() {
    return failure != null;
  }

  /** Why output was lost. A reader that left early, as {@code head} does, has lost nothing. */
  Optional<String> loss() {
    return Optional.ofNullable(failure)
        .map(e -> "" + e.getMessage())
        .filter(cause -> !isClosedPipe(cause));
  }

  /** Java gives no error number, and the system's words depend on the locale, so ask for them. */
  private static boolean isClosedPipe(String cause) {
    try {
      Pipe pipe = Pipe.open();
      pipe.source().close();
      try (Pipe.SinkChannel sink = pipe.sink()) {
        sink.write(ByteBuffer.allocate(1));
      }
    } catch (IOException e) {
      if (Objects.equals(e.getMessage(), cause)) {
        return true;
      }
    }
    // On Windows that pipe is a socket, whose errors read differently.
    return Strings.CI.contains(cause, "pipe");
  }
}
