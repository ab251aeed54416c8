package dev.consilium.launcher;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.consilium.attachments.Attachments;
import dev.consilium.cli.Cli;
import dev.consilium.cli.Terminal;
import dev.consilium.cli.Tty;
import dev.consilium.desktop.DesktopApp;
import dev.consilium.models.Connection;
import dev.consilium.models.Connections;
import dev.consilium.settings.Logs;
import dev.consilium.settings.Setting;
import dev.consilium.settings.Settings;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Walks the start-up paths once, so that the JVM can record them in an ahead-of-time cache. Its
 * requests go to a loopback port of its own that nothing ever answers.
 */
public final class Training {
  private static final String HANDSHAKE =
      """
      {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"training","version":"1"}}}
      {"jsonrpc":"2.0","method":"notifications/initialized"}
      {"jsonrpc":"2.0","id":2,"method":"tools/list","params":{}}
      """;

  private Training() {}

  /** The argument is {@code window} or {@code command}. */
  public static void main(String[] arguments) throws IOException {
    java.util.logging.LogManager.getLogManager().reset();
    // JavaFX's thread would keep a failed training, and so the build, alive for ever.
    Thread.currentThread()
        .setUncaughtExceptionHandler(
            (_, e) -> {
              System.err.println(ExceptionUtils.getStackTrace(e));
              System.exit(1);
            });
    Path home = Files.createTempDirectory("consilium-training");
    try (ServerSocket silent = new ServerSocket(0, 100, InetAddress.getLoopbackAddress())) {
      Map<String, String> environment =
          new HashMap<>(
              Map.of(
                  Setting.HOME.name(),
                  home.toString(),
                  Setting.STALL.name(),
                  "0.01",
                  Setting.FIRST_RETRY.name(),
                  "0.001"));
      for (Connection connection : Connections.KNOWN.vendors()) {
        environment.put(connection.urlVariable(), "http://127.0.0.1:" + silent.getLocalPort());
        environment.put(connection.keySetting().name(), "unused");
      }
      Files.writeString(home.resolve(".env"), "# Read at every start");
      Logs.keepIn(() -> Settings.load(environment));
      if (arguments[0].equals("window")) {
        window(environment);
      } else {
        commands(environment, home);
      }
    } finally {
      FileUtils.deleteQuietly(home.toFile());
    }
    System.exit(0);
  }

  private static void window(Map<String, String> environment) {
    try (SampleRun sample = new SampleRun(Settings.load(environment).home())) {
      DesktopApp.rehearse(environment, sample.id(), sample::advance);
    }
  }

  private static void commands(Map<String, String> environment, Path home) throws IOException {
    String notes = Files.writeString(home.resolve("notes.md"), "Größe", ISO_8859_1).toString();
    for (String line :
        List.of(
            "--help",
            "--status",
            "ask Index? --json",
            "-p Shard? -m team --memory-session s",
            "sessions --search shard",
            "mcp")) {
      command(environment, List.of(line.split(" ", -1)));
    }
    command(environment, List.of("-p", "Shard?", "--dry-run", "-a", notes));
    String repository = repository(home.resolve("sample")).toString();
    command(environment, List.of("-p", "Is part7 safe?", "--repo", repository));
    command(environment, List.of("--diff", "--dry-run", "--repo", repository));
    try (SampleRun sample = new SampleRun(Settings.load(environment).home())) {
      sample.finish();
      command(environment, List.of("export", sample.id()));
      command(environment, List.of("export", sample.id(), "--format", "html"));
    }
  }

  /** One that has no commit yet, and too many files to be sent whole. */
  private static Path repository(Path folder) throws IOException {
    Files.createDirectories(folder.resolve(".git/objects"));
    Files.createDirectories(folder.resolve(".git/refs"));
    Files.writeString(folder.resolve(".git/HEAD"), "ref: refs/heads/main\n");
    Files.writeString(folder.resolve(".gitignore"), "*.log\n/build/\n");
    for (int i = 0; i <= Attachments.MOST_FILES; i++) {
      Files.writeString(folder.resolve("part" + i + ".py"), "def is_safe_" + i + "(part): pass");
    }
    return folder;
  }

  private static void command(Map<String, String> environment, List<String> arguments) {
    OutputStream nowhere = OutputStream.nullOutputStream();
    var _ =
        Cli.run(
            arguments,
            environment,
            new Terminal(
                new ByteArrayInputStream(HANDSHAKE.getBytes(UTF_8)),
                nowhere,
                nowhere,
                () -> Tty.isStandardError() && arguments.isEmpty()));
  }
}
