package dev.consilium.repository;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.consilium.attachments.Bulk;
import dev.consilium.models.Tokens;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.jgit.diff.DiffFormatter;
import org.eclipse.jgit.diff.HistogramDiff;
import org.eclipse.jgit.diff.RawText;
import org.eclipse.jgit.diff.RawTextComparator;

/** Compares the two sides of a change. Each side is masked first, as the file that it is. */
record Differ(Sources before, Sources after, Set<String> askedFor) {
  static final int MOST_FILES = 2000;
  static final int MOST_TOKENS = 100_000;

  private static final int CONTEXT = 8;
  private static final Pattern HEADER = Pattern.compile("@@ -(\\d+)\\S* \\+(\\d+)");

  List<Change.Part> compare(List<ChangedFiles.Touched> touched) throws IOException {
    if (touched.size() > MOST_FILES) {
      throw tooLarge(Words.count(MOST_FILES, "file"));
    }
    List<Change.Part> files = new ArrayList<>();
    int tokens = 0;
    for (ChangedFiles.Touched each : touched) {
      for (Change.Part file : compare(each).stream().toList()) {
        files.add(file);
        tokens +=
            file.hunks().stream()
                .flatMap(hunk -> hunk.lines().stream())
                .mapToInt(line -> Tokens.estimate(line) + 2)
                .sum();
      }
      if (tokens > MOST_TOKENS) {
        throw tooLarge(Words.count(MOST_TOKENS, "token"));
      }
    }
    return files;
  }

  private static InputException tooLarge(String limit) {
    return new InputException(
        "The change is over the limit of "
            + limit
            + ": review fewer commits, or one folder at a time.");
  }

  private Optional<Change.Part> compare(ChangedFiles.Touched touched) throws IOException {
    String path = touched.path();
    String fate =
        touched.before().isEmpty()
            ? "new"
            : touched.after().isEmpty()
                ? "deleted"
                : touched.before().equals(path)
                    ? touched.mode()
                    : "was " + Words.line(touched.before());
    Sources.Source old = side(before, touched.before());
    Sources.Source now = side(after, touched.after());
    // By both sides, so that a change cannot hide a file by calling it generated.
    Optional<Bulk> bulk =
        touched.before().isEmpty()
            ? Bulk.of(path)
            : old.bulk().filter(_ -> touched.after().isEmpty() || now.bulk().isPresent());
    Optional<String> obstacle =
        old.obstacle()
            .or(now::obstacle)
            .or(() -> bulk.filter(_ -> !askedFor.contains(path)).map(Bulk::label));
    if (obstacle.isPresent()) {
      return Optional.of(
          new Change.Part(
              path,
              (fate.isEmpty() ? "changed" : fate) + "; not shown: " + obstacle.get(),
              true,
              0,
              0,
              List.of()));
    }
    List<Change.Hunk> hunks = hunks(old.lines(), now.lines());
    boolean secretChanged =
        (old.isMasked() || now.isMasked())
            && changedLines(hunks(Sources.linesOf(old.unmasked()), Sources.linesOf(now.unmasked())))
                > changedLines(hunks);
    String remark =
        Stream.of(fate, secretChanged ? "a masked value has changed" : "")
            .filter(part -> !part.isEmpty())
            .collect(joining("; "));
    return Optional.of(
            new Change.Part(
                path, remark, secretChanged, old.lines().size(), now.lines().size(), hunks))
        .filter(_ -> !hunks.isEmpty() || !remark.isEmpty());
  }

  private static long changedLines(List<Change.Hunk> hunks) {
    return hunks.stream()
        .flatMap(hunk -> hunk.lines().stream())
        .filter(line -> line.charAt(0) != ' ')
        .count();
  }

  private static Sources.Source side(Sources sources, String path) {
    return path.isEmpty() ? Sources.Source.EMPTY : sources.read(path);
  }

  private static List<Change.Hunk> hunks(List<String> before, List<String> after)
      throws IOException {
    RawText old = raw(before);
    RawText now = raw(after);
    ByteArrayOutputStream unified = new ByteArrayOutputStream();
    try (DiffFormatter formatter = new DiffFormatter(unified)) {
      formatter.setContext(CONTEXT);
      formatter.format(new HistogramDiff().diff(RawTextComparator.DEFAULT, old, now), old, now);
    }
    List<Change.Hunk> hunks = new ArrayList<>();
    unified
        .toString(UTF_8)
        .lines()
        .forEach(
            line -> {
              Matcher header = HEADER.matcher(line);
              if (header.lookingAt()) {
                hunks.add(
                    new Change.Hunk(
                        Integer.parseInt(header.group(1)),
                        Integer.parseInt(header.group(2)),
                        new ArrayList<>()));
              } else {
                hunks.getLast().lines().add(line);
              }
            });
    return hunks;
  }

  private static RawText raw(List<String> lines) {
    return new RawText(lines.stream().map(line -> line + "\n").collect(joining()).getBytes(UTF_8));
  }
}
