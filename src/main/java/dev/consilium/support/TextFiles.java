package dev.consilium.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.Strings;
import org.apache.tika.detect.BOMDetector;
import org.apache.tika.detect.CompositeEncodingDetector;
import org.apache.tika.detect.EncodingDetector;
import org.apache.tika.detect.EncodingResult;
import org.apache.tika.detect.TextStatistics;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.ml.chardetect.MojibusterEncodingDetector;
import org.apache.tika.ml.chardetect.StructuralEncodingRules;
import org.apache.tika.ml.junkdetect.JunkFilterEncodingDetector;
import org.apache.tika.parser.ParseContext;

/** Decodes text however an editor saved it. Tika finds the encoding. */
public final class TextFiles {
  /** How much of a file tells text from binary data. */
  public static final int SNIFFED_BYTES = 8192;

  /** Other encodings give far fewer well-formed UTF-8 sequences than faults. */
  private static final int SEQUENCES_PER_FAULT = 10;

  private TextFiles() {}

  /**
   * Text with Unix line ends and no byte-order mark.
   *
   * @param certain whether the encoding was declared or is UTF-8, and every byte fits it
   */
  public record Decoded(String text, Charset charset, boolean certain) {
    /** What to tell the user about the text called {@code name}, if anything. */
    public Optional<String> doubt(String name) {
      return certain
          ? Optional.empty()
          : Optional.of(
              "The encoding of %s is uncertain, and it was read as %s: if that is wrong, save it as UTF-8."
                  .formatted(name, charset.name()));
    }
  }

  public static String read(Path file) throws IOException {
    return decode(Files.readAllBytes(file));
  }

  /** The text with Unix line ends and no byte-order mark. */
  public static String decode(byte[] bytes) throws IOException {
    return decoded(bytes).text();
  }

  /** The text with its own line ends, and no byte-order mark. */
  public static String verbatim(byte[] bytes) throws IOException {
    return Strings.CS.removeStart(new String(bytes, encoding(bytes).getDecodeAs()), "\uFEFF");
  }

  private static EncodingResult encoding(byte[] bytes) throws IOException {
    // Tika's rule for UTF-8 comes before its detectors, which take some short UTF-8 for other
    // encodings, and whose loading would slow every start.
    return isUtf8(bytes) ? new EncodingResult(UTF_8, 1) : Detectors.detect(bytes);
  }

  public static Decoded decoded(byte[] bytes) throws IOException {
    EncodingResult found = encoding(bytes);
    String text = new String(bytes, found.getDecodeAs());
    return new Decoded(
        Strings.CS.removeStart(text, "\uFEFF").lines().collect(joining("\n")),
        found.getDecodeAs(),
        Arrays.equals(text.getBytes(UTF_8), bytes)
            || (found.getResultType() == EncodingResult.ResultType.DECLARATIVE
                && text.indexOf('\uFFFD') < 0));
  }

  /** Whether content that starts with these bytes is text rather than binary data. */
  public static boolean isText(byte[] start) throws IOException {
    String text = decode(ArrayUtils.subarray(start, 0, SNIFFED_BYTES));
    // A crash leaves one run of NULs in a log that is still text.
    byte[] sample = text.replaceFirst("\0+", "").getBytes(UTF_8);
    TextStatistics statistics = new TextStatistics();
    statistics.addData(sample, 0, sample.length);
    return text.isEmpty() || statistics.isMostlyAscii() || statistics.looksLikeUTF8();
  }

  /**
   * A log that was cut inside a character is still UTF-8. Unmarked UTF-16 and ISO-2022 also keep to
   * seven bits.
   */
  private static boolean isUtf8(byte[] bytes) {
    return StructuralEncodingRules.countUtf8Sequences(bytes)
            > SEQUENCES_PER_FAULT * StructuralEncodingRules.countUtf8Errors(bytes)
        || (StructuralEncodingRules.checkAscii(bytes)
            && !ArrayUtils.contains(bytes, (byte) 0)
            && StructuralEncodingRules.detectIso2022(bytes) == null);
  }

  /** Loaded on first use. One model proposes encodings; the other picks the most readable. */
  private static final class Detectors {
    private static final MojibusterEncodingDetector PROPOSER = proposer();
    private static final EncodingDetector JUDGE = new JunkFilterEncodingDetector();

    static EncodingResult detect(byte[] bytes) throws IOException {
      // From the stream, the first would see only 16 KB and miss a late accent.
      EncodingDetector models =
          new CompositeEncodingDetector(List.of((_, _, _) -> PROPOSER.detect(bytes), JUDGE));
      try (TikaInputStream in = TikaInputStream.get(bytes)) {
        return new CompositeEncodingDetector(List.of(new BOMDetector(), models))
            .detect(in, new Metadata(), new ParseContext())
            .getFirst();
      }
    }

    private static MojibusterEncodingDetector proposer() {
      try {
        return new MojibusterEncodingDetector();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
