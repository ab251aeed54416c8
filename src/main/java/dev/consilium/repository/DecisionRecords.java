package dev.consilium.repository;

import static java.util.stream.Collectors.joining;

import dev.consilium.models.Tokens;
import dev.consilium.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.Strings;

/** The repository's own architecture decision records. */
final class DecisionRecords {
  private static final int MOST = 40;
  private static final Pattern PATH =
      Pattern.compile(
          "(?i)(?:(?:^|/)(?:adrs?|decisions|decision[_-](?:records|log)|architecture[_-]decision[\\w-]*)/(?:[^/]+/)?(?!readme|index|[^/]*template)[^/]+|(?:^|/)adr[_-]?\\d[^/]*)\\.(?:md|rst|adoc|txt)$");
  private static final Pattern TITLE = Pattern.compile("(?m)^[#=]+\\h+(.+)");
  private static final Pattern STATUS =
      Pattern.compile("(?im)^[#=*\\h-]*+status\\b[*:\\s=-]*+(.+)");

  private static final Pattern LISTED_PATH =
      Pattern.compile("(?i)[^:]+?\\.(?:md|rst|adoc|txt)(?=: | \\(|$)");

  private DecisionRecords() {}

  static List<String> among(List<String> paths) {
    return paths.stream()
        .filter(
            path ->
                Strings.CS.containsAny(path, "adr", "ADR", "Adr", "ecision")
                    && PATH.matcher(path).find())
        .toList();
  }

  /**
   * Each one's path, title and status. If there are many, those in {@code relevant} and then the
   * latest.
   */
  static List<String> listed(List<String> paths, List<String> relevant, Sources sources, int room) {
    List<String> lines = new ArrayList<>();
    int left = room;
    for (String path :
        Stream.concat(relevant.stream(), paths.reversed().stream())
            .distinct()
            .limit(MOST)
            .toList()) {
      String text = sources.read(path).lines().stream().limit(60).collect(joining("\n"));
      String line =
          Words.line(path)
              + first(TITLE, text).map(title -> ": " + title).orElse("")
              + first(STATUS, text).map(status -> " (" + status + ")").orElse("");
      left -= Tokens.estimate(line);
      if (!text.isEmpty() && left >= 0) {
        lines.add(line);
      }
    }
    return lines.stream().sorted().toList();
  }

  /** The folder in which most of the records that were {@link #listed} lie. */
  static Optional<String> folderOf(List<String> listed) {
    return pathsOf(listed)
        .collect(
            Collectors.groupingBy(
                FilenameUtils::getPathNoEndSeparator, TreeMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey);
  }

  static Stream<String> pathsOf(List<String> listed) {
    return listed.stream().map(LISTED_PATH::matcher).filter(Matcher::lookingAt).map(Matcher::group);
  }

  private static Optional<String> first(Pattern pattern, String text) {
    return pattern
        .matcher(text)
        .results()
        .findFirst()
        .map(found -> Words.excerpt(found.group(1), 120));
  }
}
