package dev.consilium.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Copies through the platform's own tool, which unlike Java keeps the text after we exit. */
final class SystemClipboard {
  private static final List<List<String>> TOOLS =
      List.of(
          // It reads its input in the locale's encoding, which may be unset.
          List.of("env", "LC_ALL=en_US.UTF-8", "pbcopy"),
          List.of("wl-copy"),
          List.of("xclip", "-selection", "clipboard"),
          List.of("xsel", "-ib"),
          List.of("clip.exe"));

  private SystemClipboard() {}

  static boolean copy(String text) {
    return TOOLS.stream().anyMatch(tool -> copy(tool, text));
  }

  private static boolean copy(List<String> tool, String text) {
    try {
      Process process =
          new ProcessBuilder(tool)
              .redirectErrorStream(true)
              .redirectOutput(ProcessBuilder.Redirect.DISCARD)
              .start();
      try (OutputStream in = process.getOutputStream()) {
        in.write(text.getBytes(tool.contains("clip.exe") ? StandardCharsets.UTF_16LE : UTF_8));
      }
      return process.waitFor(3, TimeUnit.SECONDS) && process.exitValue() == 0;
    } catch (IOException | InterruptedException _) {
      return false;
    }
  }
}
