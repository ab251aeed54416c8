package dev.consilium.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.mozilla.universalchardet.ReaderFactory;

/** Decodes text however an editor saved it. */
public final class TextFiles {
  private TextFiles() {}

  public static String read(Path file) throws IOException {
    return decode(Files.readAllBytes(file));
  }

  /** The text with Unix line ends and no byte-order mark. */
  public static String decode(byte[] bytes) throws IOException {
    try (BufferedReader reader = ReaderFactory.createBufferedReader(bytes, UTF_8)) {
      return reader.lines().collect(joining("\n"));
    }
  }
}
