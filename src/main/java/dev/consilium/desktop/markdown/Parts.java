package dev.consilium.desktop.markdown;

import static java.util.Objects.requireNonNullElse;

import dev.consilium.support.Markdown;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.ext.gfm.tables.TableCell;
import org.commonmark.ext.gfm.tables.TableRow;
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

/** Reads Markdown as a flat list of {@link Part}s. */
final class Parts {
  private static final int DEEPEST = 8;

  private final List<Part> parts = new ArrayList<>();
  private String marker = "";

  private Parts() {}

  static List<Part> of(String markdown) {
    Parts reader = new Parts();
    reader.children(Markdown.parse(markdown), 0, false);
    return reader.parts;
  }

  private void children(Node parent, int depth, boolean quoted) {
    for (Node node = parent.getFirstChild(); node != null; node = node.getNext()) {
      switch (node) {
        case Heading heading -> {
          String size = "md-h" + Math.min(3, heading.getLevel());
          add("md-heading", Inlines.of(node, Line.Ink.PLAIN.with(size)), depth, quoted);
        }
        case Paragraph _ ->
            add(depth > 0 ? "md-item" : "md-text", Inlines.of(node, Line.Ink.PLAIN), depth, quoted);
        case FencedCodeBlock code -> {
          String language =
              StringUtils.substringBefore(code.getInfo(), " ").toLowerCase(Locale.ROOT);
          add(Part.CODE, Highlighter.lines(code.getLiteral(), language), depth, false);
        }
        case IndentedCodeBlock code ->
            add(Part.CODE, Highlighter.lines(code.getLiteral(), ""), depth, false);
        case HtmlBlock html ->
            add(Part.CODE, Highlighter.lines(html.getLiteral(), "html"), depth, false);
        case BlockQuote _ -> children(node, depth, true);
        case ListBlock list -> items(list, Math.min(DEEPEST, depth + 1), quoted);
        case TableBlock table -> parts.add(new Part(Part.TABLE, depth, "", false, rows(table)));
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

  private static List<Part.Row> rows(TableBlock table) {
    List<Part.Row> rows = new ArrayList<>();
    for (Node section = table.getFirstChild(); section != null; section = section.getNext()) {
      for (Node row = section.getFirstChild(); row instanceof TableRow; row = row.getNext()) {
        Line.Ink ink = rows.isEmpty() ? Line.Ink.PLAIN.with("md-strong") : Line.Ink.PLAIN;
        List<List<Line.Span>> cells = new ArrayList<>();
        for (Node cell = row.getFirstChild(); cell instanceof TableCell; cell = cell.getNext()) {
          List<Line.Span> spans = new ArrayList<>();
          for (List<Line.Span> line : Inlines.of(cell, ink)) {
            spans.addAll(line);
            spans.add(new Line.Span("\n", Line.Ink.PLAIN));
          }
          spans.removeLast();
          cells.add(spans);
        }
        rows.add(new Part.Row(cells, Line.Mark.UNTRACKED));
      }
    }
    return rows;
  }

  private void add(String style, List<List<Line.Span>> lines, int depth, boolean quoted) {
    if (!lines.isEmpty()) {
      parts.add(new Part(style, depth, marker, quoted, lines.stream().map(Part.Row::of).toList()));
      marker = "";
    }
  }
}
