package dev.consilium.desktop.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.consilium.attachments.Excerpt;
import dev.consilium.desktop.attach.Listing;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.panel.Evidence;
import dev.consilium.panel.PanelState;
import dev.consilium.repository.Change;
import dev.consilium.repository.Codebase;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** All that a run stored of one file of its repository, and which version of the file that is. */
record StoredLines(Listing listing, String version) {
  /** Where a look began to read, as a link spells it. */
  record Place(String file, int line) {
    private static final Pattern ID = Pattern.compile("lines/(\\d{1,7})/((?:\\p{XDigit}{2})++)");

    /** In hexadecimal, since a path may hold anything that Markdown would take for its own. */
    String id() {
      return "lines/" + line + "/" + HexFormat.of().formatHex(file.getBytes(UTF_8));
    }

    static Optional<Place> of(String id) {
      Matcher parts = ID.matcher(id);
      return parts.matches()
          ? Optional.of(
              new Place(
                  new String(HexFormat.of().parseHex(parts.group(2)), UTF_8),
                  Integer.parseInt(parts.group(1))))
          : Optional.empty();
    }
  }

  /**
   * Lines from {@code place} to {@code lastCited} are highlighted. Empty if none of the file was
   * read.
   */
  static Optional<StoredLines> of(PanelState run, Place place, int lastCited) {
    List<Excerpt> parts = new Evidence(run).files().get(place.file());
    Codebase codebase = run.spec().material().codebase();
    if (parts == null || codebase == null) {
      return Optional.empty();
    }
    // A file that was edited during the run has two readings of some lines.
    Excerpt meant =
        parts.stream()
            .filter(part -> part.holds(place.line(), Math.max(place.line(), lastCited)))
            .findFirst()
            .orElse(parts.getFirst());
    SortedMap<Integer, String> lines = new TreeMap<>();
    Stream.concat(Stream.of(meant), parts.stream())
        .forEach(
            part ->
                IntStream.rangeClosed(part.first(), part.last())
                    .forEach(
                        number ->
                            lines.putIfAbsent(number, part.lines().get(number - part.first()))));
    return Optional.of(
        new StoredLines(
            Listing.of(lines, meant.total(), place.line(), lastCited),
            version(run, codebase, place.file())));
  }

  private static String version(PanelState run, Codebase codebase, String file) {
    Change change = codebase.change();
    if (change != null && file.endsWith(Excerpt.BEFORE)) {
      return Messages.get("lines.before", codebase.name(), abbreviated(change.base()));
    }
    String later =
        new Evidence(run)
            .looks().values().stream()
                .filter(
                    look ->
                        !look.commit().isEmpty()
                            && !look.commit().equals(codebase.commit())
                            && look.excerpts().anyMatch(excerpt -> excerpt.file().equals(file)))
                .map(look -> abbreviated(look.commit()))
                .distinct()
                .collect(joining(", "));
    return later.isEmpty()
        ? codebase.title()
        : Messages.get("lines.later", codebase.title(), later);
  }

  private static String abbreviated(String commit) {
    return StringUtils.left(commit, 10);
  }
}
