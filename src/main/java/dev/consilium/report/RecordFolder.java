package dev.consilium.report;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNullElse;

import dev.consilium.support.SafeFiles;
import dev.consilium.support.TextFiles;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A folder of numbered decision records, to which several processes may add at once. */
final class RecordFolder {
  private static final Pattern NUMBERED =
      Pattern.compile("(?i)(adr[-_]?)?(\\d{1,6})[-_](?!(?<=^[12]\\d{3}-)\\d\\d-\\d\\d-).*\\.md");

  private record Numbered(String prefix, int number, int digits) {
    Numbered next() {
      return new Numbered(prefix, number + 1, digits);
    }

    String name(String slug) {
      return prefix + StringUtils.leftPad("" + number, digits, '0') + "-" + slug + ".md";
    }
  }

  private RecordFolder() {}

  /** Adds a record with the number that follows the highest, in the same style. */
  static Path add(Path folder, String slug, byte[] content) throws IOException {
    for (Numbered wanted = next(folder); ; wanted = wanted.next()) {
      int number = wanted.number();
      // The draft holds the number from its creation until it is renamed, whatever the title.
      Path draft = folder.resolve(".draft" + number + ".tmp");
      try {
        Files.createFile(draft);
      } catch (FileAlreadyExistsException _) {
        continue;
      }
      Path file = folder.resolve(wanted.name(slug));
      if (!Files.exists(file)
          && records(folder).stream().noneMatch(old -> old.number() == number)) {
        return SafeFiles.publish(draft, content, file);
      }
      Files.delete(draft);
    }
  }

  /** The name that {@link #add} would give now. */
  static String nextName(Path folder, String slug) throws IOException {
    return next(folder).name(slug);
  }

  private static Numbered next(Path folder) throws IOException {
    List<Numbered> all = Files.exists(folder) ? records(folder) : List.of();
    return all.stream().max(comparingInt(Numbered::number)).orElse(new Numbered("", 0, 4)).next();
  }

  /** The name of the latest record in {@code folder} that has these words. */
  static Optional<String> saying(Path folder, String words) {
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file :
          files
              .filter(
                  each ->
                      NUMBERED.matcher("" + each.getFileName()).matches()
                          && Files.isRegularFile(each))
              .sorted(Comparator.reverseOrder())
              .toList()) {
        if (TextFiles.read(file).contains(words)) {
          return Optional.of("" + file.getFileName());
        }
      }
      return Optional.empty();
    } catch (IOException _) {
      // The folder is still to be made, and the other decision is then named without a link.
      return Optional.empty();
    }
  }

  private static List<Numbered> records(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .map(file -> NUMBERED.matcher(String.valueOf(file.getFileName())))
          .filter(Matcher::matches)
          .map(
              name ->
                  new Numbered(
                      requireNonNullElse(name.group(1), ""),
                      Integer.parseInt(name.group(2)),
                      name.group(2).length()))
          .toList();
    }
  }
}
