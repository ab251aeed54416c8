package dev.consilium.panel.steps;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import dev.consilium.panel.Finding;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Severity;
import dev.consilium.support.Markdown;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.commonmark.ext.gfm.tables.TableBody;
import org.commonmark.ext.gfm.tables.TableCell;
import org.commonmark.node.Node;
import org.commonmark.renderer.text.TextContentRenderer;

/** The chair's answer, taken apart. Whatever a model left out or garbled is simply absent. */
public record Answer(String markdown) {
  public enum Section {
    RECOMMENDATION("Recommendation"),
    NEXT_STEPS("Next steps"),
    CONVERGENCE("Where the experts converge"),
    TRADE_OFFS("Resolved trade-offs"),
    OPTIONS("Options considered"),
    CAVEATS("Remaining caveats"),
    REVERSAL("Cost of reversal"),
    ASSUMPTIONS("What would change this answer");

    private final String heading;

    Section(String heading) {
      this.heading = heading;
    }

    public String heading() {
      return heading;
    }

    private boolean opensWith(String line) {
      return Strings.CI.equals(StringUtils.strip(line, "#*: \t"), heading);
    }
  }

  public enum Source {
    GIVEN,
    ATTACHMENT,
    GUESSED
  }

  public record Assumption(String text, Source source, String flipsWhen, String check) {}

  /**
   * Brackets that hold findings' ids or solutions' letters, such as {@code [F3]} or {@code [B,
   * F12]}.
   */
  public static final Pattern REFERENCES =
      Pattern.compile(
          "(?<![\\w\\]])\\[((?:F\\d{1,5}|[A-J])(?:[,;] ?(?:F\\d{1,5}|[A-J]|minor|major|blocking)){0,12})]|(?<=])\\[(F\\d{1,5}|[A-J])]");

  private static final TextContentRenderer PLAIN =
      TextContentRenderer.builder().extensions(Markdown.EXTENSIONS).build();

  public static Answer of(PanelState run) {
    return new Answer(run.deliberation().answer().orElse(""));
  }

  /** The text under a heading, up to the next of ours. */
  public Optional<String> section(Section wanted) {
    return Optional.of(
            markdown
                .lines()
                .dropWhile(line -> !wanted.opensWith(line))
                .skip(1)
                .takeWhile(
                    line ->
                        Arrays.stream(Section.values())
                            .noneMatch(section -> section.opensWith(line)))
                .collect(joining("\n"))
                .strip())
        .filter(text -> !text.isEmpty());
  }

  /** The describing sections that are absent. */
  public List<Section> missing() {
    return EnumSet.range(Section.CONVERGENCE, Section.ASSUMPTIONS).stream()
        .filter(
            section ->
                section == Section.ASSUMPTIONS
                    ? assumptions().isEmpty()
                    : section(section).isEmpty())
        .toList();
  }

  public List<Assumption> assumptions() {
    List<Assumption> found = new ArrayList<>();
    for (Node block : children(Markdown.parse(section(Section.ASSUMPTIONS).orElse("")))) {
      for (Node row :
          block.getLastChild() instanceof TableBody body ? children(body) : List.<Node>of()) {
        List<String> cells =
            children(row).stream().filter(TableCell.class::isInstance).map(Answer::plain).toList();
        if (cells.size() >= 4 && !cells.get(0).isEmpty() && !cells.get(2).isEmpty()) {
          found.add(new Assumption(cells.get(0), source(cells.get(1)), cells.get(2), cells.get(3)));
        }
      }
    }
    return found;
  }

  /** Anything unclear counts as a guess, which claims the least. */
  private static Source source(String cell) {
    return Arrays.stream(Source.values())
        .filter(source -> Strings.CI.startsWith(cell, source.name()))
        .findFirst()
        .orElse(Source.GUESSED);
  }

  private static List<Node> children(Node parent) {
    return Stream.iterate(parent.getFirstChild(), Objects::nonNull, Node::getNext).toList();
  }

  private static String plain(Node parent) {
    return children(parent).stream()
        .map(
            node ->
                node instanceof org.commonmark.node.Code code
                    ? code.getLiteral()
                    : PLAIN.render(node))
        .collect(joining())
        .strip();
  }

  /** The findings' ids and solutions' letters that it refers to. */
  public Set<String> references() {
    Stream<String> bracketed =
        REFERENCES
            .matcher(markdown)
            .results()
            .flatMap(found -> Arrays.stream(StringUtils.split(found.group(), "[],; ")));
    Stream<String> bare =
        Pattern.compile("\\bF\\d{1,5}\\b").matcher(markdown).results().map(MatchResult::group);
    return Stream.concat(bracketed, bare)
        .filter(id -> id.matches("F\\d+|[A-J]"))
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** Serious findings that their authors accepted and that the answer never refers to. */
  public List<Finding> leftOut(PanelState run) {
    Set<String> mentioned = references();
    String chosen = run.deliberation().chosen().orElse("");
    return run.findings().all().stream()
        .filter(
            f ->
                !markdown.isEmpty()
                    && f.isAccepted()
                    && f.severity() != Severity.MINOR
                    && f.dismissal().isEmpty()
                    && !mentioned.contains(f.id()))
        .sorted(
            comparing((Finding f) -> f.target().equals(chosen))
                .thenComparing(Finding::severity)
                .reversed())
        .toList();
  }
}
