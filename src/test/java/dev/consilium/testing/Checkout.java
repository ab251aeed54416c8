package dev.consilium.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.consilium.attachments.Attachments;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.apache.commons.lang3.ArrayUtils;

/** A Git repository that the real {@code git} makes, with none of the user's settings. */
public record Checkout(Path root) {
  public static Checkout at(Path root) throws IOException {
    return new Checkout(Files.createDirectories(root)).git("init", "-q", "-b", "main");
  }

  public Checkout write(String path, String text) throws IOException {
    Files.createDirectories(root.resolve(path).getParent());
    Files.writeString(root.resolve(path), text);
    return this;
  }

  /** Adds enough files that it is not sent whole. */
  public Checkout large() throws IOException {
    for (int i = 0; i <= Attachments.MOST_FILES; i++) {
      write("filler/part" + i + ".py", "def part_" + i + "(): pass\n");
    }
    return this;
  }

  public Checkout commit() throws IOException {
    return git("add", "-A")
        .git(
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@example.org",
            "-c",
            "gc.auto=0",
            "commit",
            "-q",
            "-m",
            "Work");
  }

  public Checkout git(String... arguments) throws IOException {
    var _ = output(arguments);
    return this;
  }

  public String output(String... arguments) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(ArrayUtils.addFirst(arguments, "git"))
            .directory(root.toFile())
            .redirectErrorStream(true);
    builder.environment().keySet().retainAll(Set.of("PATH", "SystemRoot"));
    builder.environment().put("GIT_CONFIG_NOSYSTEM", "1");
    Process git = builder.start();
    String said = new String(git.getInputStream().readAllBytes(), UTF_8).strip();
    if (git.onExit().join().exitValue() != 0) {
      throw new IOException(said);
    }
    return said;
  }

  @Override
  public String toString() {
    return root.toString();
  }
}
