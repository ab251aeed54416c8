package dev.consilium.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.settings.Home;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** A process that stands still inside a transaction, as a suspended one does. */
public final class LockHolder {
  private LockHolder() {}

  /** Returns once it has the store, which it keeps until it is ended. */
  public static Process start(Path home) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            LockHolder.class.getName(),
            home.toString());
    builder.environment().keySet().removeIf(name -> !name.equalsIgnoreCase("SystemRoot"));
    Process holder = builder.redirectError(ProcessBuilder.Redirect.DISCARD).start();
    assertThat(holder.inputReader().lines().anyMatch("holding"::equals)).isTrue();
    return holder;
  }

  public static void main(String[] arguments) {
    try (Database database = new Database(new Home(Path.of(arguments[0])))) {
      var _ =
          database.transaction(
              _ -> {
                System.out.println("holding");
                try {
                  return System.in.read();
                } catch (IOException e) {
                  throw new UncheckedIOException(e);
                }
              });
    }
  }
}
