package dev.consilium.desktop.markdown;

import static java.util.Objects.requireNonNullElse;

import dev.consilium.support.Markdown;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.node.OrderedList;
import org.commonmark.node.Paragraph;
import org.commonmark.node.ThematicBreak;

/** Turns Markdown into the lines of a text area. */
final class MarkdownLayout {
  static final int INDENT = 22;
  private static final int DEEPEST = 8;

  private final List<Line> lines = new ArrayList<>();
  private final double width;
  private String marker = "";

  private MarkdownLayout(double width) {
    this.width = width;
  }

  static List<Line> of(String markdown, double width) {
    MarkdownLayout layout = new MarkdownLayout(width);
    layout.children(Markdown.parse(markdown), 0, false);
    return layout.lines;
  }

  private void children(Node parent, int depth, boolean quoted) {
    for (Node node = parent.getFirstChild(); node != null; node = node.getNext()) {
      switch (node) {
        case Heading heading -> {
          String size = "md-h" + Math.min(3, heading.getLevel());
          add(
              lines.isEmpty() ? "md-opening" : "md-heading",
              Inlines.of(node, Line.Ink.PLAIN.with(size)),
              depth,
              quoted);
        }
        case Paragraph _ ->
            add(depth > 0 ? "md-item" : "md-text", Inlines.of(node, Line.Ink.PLAIN), depth, quoted);
        case FencedCodeBlock code -> {
          String language =
              StringUtils.substringBefore(code.getInfo(), " ").toLowerCase(Locale.ROOT);
          add("md-code", Highlighter.lines(code.getLiteral(), language), depth, false);
        }
        case IndentedCodeBlock code ->
            add("md-code", Highlighter.lines(code.getLiteral(), ""), depth, false);
        case HtmlBlock html ->
            add("md-code", Highlighter.lines(html.getLiteral(), "html"), depth, false);
        case BlockQuote _ -> children(node, depth, true);
        case ListBlock list -> items(list, Math.min(DEEPEST, depth + 1), quoted);
        case TableBlock table -> {
          lines.addAll(
              new TableLayout(table)
                  .lines((int) ((width - depth * INDENT) / TableLayout.CHARACTER_WIDTH), depth));
          add("md-gap", List.of(List.of()), depth, false);
        }
        case ThematicBreak _ -> add("md-rule", List.of(List.of()), depth, false);
        default -> {}
      }
    }
  }

  private void items(ListBlock list, int depth, boolean quoted) {
    int number =
        list instanceof OrderedList ordered
            ? requireNonNullElse(ordered.getMarkerStartNumber(), 1)
            : 0;
    for (Node item = list.getFirstChild(); item != null; item = item.getNext()) {
      marker = list instanceof OrderedList ? number++ + "." : "•";
      children(item, depth, quoted);
    }
    marker = "";
  }

  private void add(String style, List<List<Line.Span>> texts, int depth, boolean quoted) {
    for (int i = 0; i < texts.size(); i++) {
      List<String> styles = edged(style, i, texts.size());
      if (quoted) {
        styles.add("md-quote");
      }
      lines.add(new Line(new Line.Block(styles, depth, marker, List.of()), texts.get(i)));
      marker = "";
    }
  }

  /** The styles of line {@code index} of a block, which mark its first and last. */
  static List<String> edged(String style, int index, int count) {
    List<String> styles = new ArrayList<>(List.of(style));
    if (index == 0) {
      styles.add("md-first");
    }
    if (index == count - 1) {
      styles.add("md-last");
    }
    return styles;
  }
}
