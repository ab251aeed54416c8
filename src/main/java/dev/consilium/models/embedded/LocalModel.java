package dev.consilium.models.embedded;

import dev.consilium.models.Connections;
import dev.consilium.settings.Home;
import dev.consilium.settings.Setting;
import dev.consilium.support.InputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;

/**
 * A model that the embedded provider can run.
 *
 * @param name a hub repository, a file inside one, or the path of a GGUF file
 * @param download bytes to fetch, or zero where only the hub knows
 * @param size bytes in memory, likewise
 */
public record LocalModel(String name, String title, long download, long size) {
  static final Setting<String> SETTING = Connections.KNOWN.embedded().modelSetting();

  public static final LocalModel DEFAULT =
      new LocalModel(
          "unsloth/Phi-4-mini-instruct-GGUF/Phi-4-mini-instruct-Q4_K_M.gguf",
          "Phi-4-mini (3.8B, MIT licence)",
          2_491_874_272L,
          2_491_874_272L);
  public static final LocalModel MEDIUM =
      new LocalModel(
          "HuggingFaceTB/SmolLM2-1.7B-Instruct",
          "SmolLM2 (1.7B, Apache licence)",
          3_424_887_180L,
          1_820_414_016L);
  public static final LocalModel SMALL =
      new LocalModel(
          "HuggingFaceTB/SmolLM2-360M-Instruct",
          "SmolLM2 (360M, Apache licence)",
          725_784_078L,
          386_404_352L);

  /** Best first. */
  public static final List<LocalModel> USUAL = List.of(DEFAULT, MEDIUM, SMALL);

  public static final String CAUTION =
      "A small model gives much weaker advice than a cloud model: treat its answer as a list of things to check.";

  private static final Pattern ON_HUB =
      Pattern.compile("(\\w[\\w.-]*/\\w[\\w.-]*)(?:[/:](\\w[\\w./-]*))?");

  public static LocalModel named(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "default" -> DEFAULT;
      case "medium" -> MEDIUM;
      case "small" -> SMALL;
      default ->
          USUAL.stream()
              .filter(known -> known.name.equals(name))
              .findFirst()
              .orElseGet(() -> new LocalModel(located(name), FilenameUtils.getName(name), 0, 0));
    };
  }

  /** A file's path is made absolute, so that a run can be resumed from any folder. */
  private static String located(String name) {
    // Windows allows a colon only after a drive.
    Path file = Home.path(name.matches("\\w:.*") ? name : name.replace(':', '/'));
    if (Files.isRegularFile(file)) {
      return file.toAbsolutePath().toString();
    }
    if (!ON_HUB.matcher(name).matches()
        || name.contains("..")
        || name.matches("[^/]*/[^/]*\\.gguf")) {
      throw new InputException(
          "There is no model file \""
              + name
              + "\": set "
              + SETTING
              + " to a GGUF file, to owner/repository on Hugging Face, or to medium or small.");
    }
    return name;
  }

  /** What to set {@link #SETTING} to for it. */
  public String shortName() {
    return equals(MEDIUM) ? "medium" : equals(SMALL) ? "small" : equals(DEFAULT) ? "default" : name;
  }

  boolean isFile() {
    return !ON_HUB.matcher(name).matches();
  }

  String repository() {
    return ON_HUB.matcher(name).replaceFirst("$1");
  }

  /** The file or quantisation that the name asks for; empty if it leaves that open. */
  String selector() {
    return ON_HUB.matcher(name).replaceFirst("$2");
  }

  public static String gigabytes(long bytes) {
    return bytes < 1_000_000_000
        ? bytes / 1_000_000 + " MB"
        : String.format(Locale.US, "%.1f GB", bytes / 1e9);
  }
}
