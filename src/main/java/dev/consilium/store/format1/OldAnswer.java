package dev.consilium.store.format1;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TableBody;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.Code;
import org.commonmark.node.Node;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.text.TextContentRenderer;

/**
 * An answer as format 1 took it apart, by its English headings. Whatever a model left out or
 * garbled is absent. Never change this.
 */
record OldAnswer(String markdown) {
  private enum Section {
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

    boolean opensWith(String line) {
      return Strings.CI.equals(StringUtils.strip(line, "#*: \t"), heading);
    }
  }

  /** The fields of a {@code notes} reply. */
  record Reading(
      String kind,
      String decision,
      List<String> changes,
      List<Point> points,
      Map<String, String> sections,
      List<Assumption> assumptions,
      List<String> refersTo,
      String closest,
      String advice) {}

  record Point(String title, List<String> findings, String leftOut) {}

  record Assumption(String text, String source, String flipsWhen, String check) {}

  private static final String LEFT_OUT =
      "Its author accepted it, but the answer does not refer to it.";
  private static final Pattern BRACKETED =
      Pattern.compile(
          "(?<![\\w\\]])\\[((?:F\\d{1,5}|[A-J])(?:[,;] ?(?:F\\d{1,5}|[A-J]|minor|major|blocking)){0,12})]|(?<=])\\[(F\\d{1,5}|[A-J])]");
  private static final Pattern BARE = Pattern.compile("\\bF\\d{1,5}\\b");
  private static final List<Extension> TABLES = List.of(TablesExtension.create());
  private static final Parser PARSER = Parser.builder().extensions(TABLES).build();
  private static final TextContentRenderer PLAIN =
      TextContentRenderer.builder().extensions(TABLES).build();

  /**
   * Those of {@code accepted}, the ids of serious findings, that it never refers to are left out.
   */
  Reading notes(List<String> accepted) {
    Map<String, String> sections = new LinkedHashMap<>();
    EnumSet.range(Section.CONVERGENCE, Section.REVERSAL)
        .forEach(each -> sections.put(each.name(), section(each)));
    sections.values().removeIf(String::isEmpty);
    List<String> references = references();
    List<Point> leftOut =
        accepted.stream()
            .filter(id -> !references.contains(id))
            .map(id -> new Point("", List.of(id), LEFT_OUT))
            .toList();
    return new Reading(
        "notes", "", List.of(), leftOut, sections, assumptions(), references, "", advice());
  }

  /** All but the sections that describe it. */
  private String advice() {
    List<String> kept = new ArrayList<>();
    boolean describes = false;
    for (String line : markdown.lines().toList()) {
      for (Section section : Section.values()) {
        describes = section.opensWith(line) ? section.compareTo(Section.NEXT_STEPS) > 0 : describes;
      }
      if (!describes) {
        kept.add(line);
      }
    }
    return String.join("\n", kept).strip();
  }

  /** The text under a heading, up to the next that is known. */
  private String section(Section wanted) {
    return markdown
        .lines()
        .dropWhile(line -> !wanted.opensWith(line))
        .skip(1)
        .takeWhile(
            line -> Arrays.stream(Section.values()).noneMatch(section -> section.opensWith(line)))
        .collect(joining("\n"))
        .strip();
  }

  private List<Assumption> assumptions() {
    return children(PARSER.parse(section(Section.ASSUMPTIONS)))
        .map(Node::getLastChild)
        .filter(TableBody.class::isInstance)
        .flatMap(OldAnswer::children)
        .map(row -> children(row).map(OldAnswer::plain).toList())
        .filter(cells -> cells.size() >= 4 && !cells.get(0).isEmpty() && !cells.get(2).isEmpty())
        .map(
            cells -> new Assumption(cells.get(0), source(cells.get(1)), cells.get(2), cells.get(3)))
        .toList();
  }

  private static String source(String cell) {
    return Stream.of("GIVEN", "ATTACHMENT")
        .filter(source -> Strings.CI.startsWith(cell, source))
        .findFirst()
        .orElse("GUESSED");
  }

  private static Stream<Node> children(Node parent) {
    return Stream.iterate(parent.getFirstChild(), Objects::nonNull, Node::getNext);
  }

  private static String plain(Node cell) {
    return children(cell)
        .map(node -> node instanceof Code code ? code.getLiteral() : PLAIN.render(node))
        .collect(joining())
        .strip();
  }

  /** The findings' ids and solutions' letters that it refers to. */
  private List<String> references() {
    return Stream.concat(
            BRACKETED
                .matcher(markdown)
                .results()
                .flatMap(found -> Arrays.stream(StringUtils.split(found.group(), "[],; "))),
            BARE.matcher(markdown).results().map(MatchResult::group))
        .filter(id -> id.matches("F\\d+|[A-J]"))
        .distinct()
        .toList();
  }
}
