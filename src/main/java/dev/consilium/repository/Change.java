package dev.consilium.repository;

import static java.util.stream.Collectors.joining;

import dev.consilium.attachments.Excerpt;
import dev.consilium.support.Words;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * A Git change, masked, as the panel was given it.
 *
 * @param range as the user gave it; empty for the uncommitted work
 * @param base the commit that it starts from
 * @param endsOnDisk whether its new side is the disk, and not a commit
 */
public record Change(String range, String base, boolean endsOnDisk, List<Part> files) {
  /** The option that a change adds. */
  public static final String MERGE = "Merge as it is";

  /** The question, if the user has none of their own. */
  public static final String USUAL_QUESTION = "Is this change safe to merge?";

  /**
   * One file of it.
   *
   * @param remark such as "new", or why its lines are not shown
   * @param withheld whether it has changed in ways that the panel is not shown
   */
  public record Part(
      String path,
      String remark,
      boolean withheld,
      int linesBefore,
      int linesAfter,
      List<Hunk> hunks) {}

  /** Each line starts with a space, a plus or a minus. */
  public record Hunk(int firstBefore, int firstAfter, List<String> lines) {
    private List<String> without(char mark) {
      return lines.stream()
          .filter(line -> line.charAt(0) != mark)
          .map(line -> line.substring(1))
          .toList();
    }

    /** Lines are numbered as they are after the change, so a removed one has no number. */
    private String numbered() {
      StringJoiner text = new StringJoiner("\n");
      int number = firstAfter;
      for (String line : lines) {
        text.add((line.charAt(0) == '-' ? "" : "" + number++) + "|" + line);
      }
      return text.toString();
    }
  }

  /** Such as "main...HEAD" or "the uncommitted work". */
  public String title() {
    return range.isEmpty() ? "the uncommitted work" : range;
  }

  public String text() {
    return files.stream()
        .map(
            file ->
                Stream.concat(
                        Stream.of(
                            "=== "
                                + Words.path(file.path())
                                + (file.remark().isEmpty() ? "" : " (" + file.remark() + ")")),
                        Stream.of(
                                file.hunks().stream().map(Hunk::numbered).collect(joining("\n…\n")))
                            .filter(hunks -> !hunks.isEmpty()))
                    .collect(joining("\n")))
        .collect(joining("\n"));
  }

  /** Both sides of each hunk, so that either can be cited. */
  public List<Excerpt> excerpts() {
    return files.stream()
        .flatMap(
            file ->
                file.hunks().stream()
                    .flatMap(
                        hunk ->
                            Stream.of(
                                new Excerpt(
                                    file.path(),
                                    hunk.firstAfter(),
                                    hunk.without('-'),
                                    file.linesAfter()),
                                new Excerpt(
                                    file.path() + Excerpt.BEFORE,
                                    hunk.firstBefore(),
                                    hunk.without('+'),
                                    file.linesBefore()))))
        .filter(excerpt -> !excerpt.lines().isEmpty())
        .toList();
  }

  public List<String> withheld() {
    return files.stream().filter(Part::withheld).map(Part::path).toList();
  }

  /** Whether the panel is shown none of it. */
  public boolean isUnseen() {
    return files.stream().allMatch(file -> file.withheld() && file.hunks().isEmpty());
  }
}
