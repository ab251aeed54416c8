package dev.consilium.support;

import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.Charset;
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
    // The detector knows UTF-8 when it sees it; what it cannot place is most often Western Windows
    // text.
    try (BufferedReader reader =
        ReaderFactory.createBufferedReader(bytes, Charset.forName("windows-1252"))) {
      return reader.lines().collect(joining("\n"));
    }
  }
}
