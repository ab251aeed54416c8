package dev.consilium.cli;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.consilium.support.Controls;
import dev.consilium.support.Markdown;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.ext.gfm.tables.TableRow;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.Code;
import org.commonmark.node.Emphasis;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.node.OrderedList;
import org.commonmark.node.Paragraph;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.node.Text;
import org.commonmark.node.ThematicBreak;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.AttributedStyle;

/**
 * Sets Markdown for a terminal. Styles come only from here, so no text can bring a control sequence
 * of its own.
 */
final class TerminalMarkdown {
  private static final AttributedStyle PLAIN = AttributedStyle.DEFAULT;
  private static final int NARROWEST = 20;
  private static final int NARROWEST_CELL = 12;

  private TerminalMarkdown() {}

  /** The lines of one block, or of a document. */
  static List<AttributedString> lines(Node block, int room) {
    int width = Math.max(NARROWEST, room);
    return switch (block) {
      case Heading heading ->
          WordWrap.lines(
              inline(heading, heading.getLevel() == 1 ? PLAIN.bold().underline() : PLAIN.bold()),
              width);
      case Paragraph paragraph -> WordWrap.lines(inline(paragraph, PLAIN), width);
      case FencedCodeBlock code -> code(code.getLiteral());
      case IndentedCodeBlock code -> code(code.getLiteral());
      case BlockQuote quote -> indented("│ ", "│ ", blocks(quote, width - 2, true));
      case ListBlock list -> items(list, width);
      case TableBlock table -> table(table, width);
      case ThematicBreak _ -> List.of(new AttributedString("─".repeat(width), PLAIN.faint()));
      default -> blocks(block, width, true);
    };
  }

  private static List<AttributedString> blocks(Node parent, int width, boolean spaced) {
    List<AttributedString> lines = new ArrayList<>();
    for (Node child : children(parent)) {
      if (spaced && !lines.isEmpty()) {
        lines.add(AttributedString.EMPTY);
      }
      lines.addAll(lines(child, width));
    }
    return lines;
  }

  static List<Node> children(Node parent) {
    return Stream.iterate(parent.getFirstChild(), Objects::nonNull, Node::getNext).toList();
  }

  /** Never wrapped, and with nothing but spaces before it, so that it can be pasted. */
  private static List<AttributedString> code(String text) {
    return indented(
        "  ",
        "  ",
        text.lines().map(line -> styled(line, PLAIN.foreground(AttributedStyle.CYAN))).toList());
  }

  private static List<AttributedString> items(ListBlock list, int width) {
    List<AttributedString> lines = new ArrayList<>();
    int number =
        list instanceof OrderedList ordered
            ? requireNonNullElse(ordered.getMarkerStartNumber(), 1)
            : 0;
    for (Node item : children(list)) {
      String marker = list instanceof OrderedList ? number++ + ". " : "• ";
      if (!list.isTight() && !lines.isEmpty()) {
        lines.add(AttributedString.EMPTY);
      }
      lines.addAll(
          indented(
              marker,
              " ".repeat(marker.length()),
              blocks(item, width - marker.length(), !list.isTight())));
    }
    return lines;
  }

  private static List<AttributedString> indented(
      String first, String rest, List<AttributedString> lines) {
    return IntStream.range(0, lines.size())
        .mapToObj(
            i ->
                new AttributedStringBuilder()
                    .append(i == 0 ? first : rest)
                    .append(lines.get(i))
                    .toAttributedString())
        .toList();
  }

  /** The widest columns give way first. If they cannot fit, each row becomes a list. */
  private static List<AttributedString> table(TableBlock table, int width) {
    List<Node> source = Markdown.nodes(table).stream().filter(TableRow.class::isInstance).toList();
    List<List<AttributedString>> rows =
        source.stream()
            .map(
                row ->
                    children(row).stream()
                        .map(
                            cell ->
                                inline(cell, row.equals(source.getFirst()) ? PLAIN.bold() : PLAIN))
                        .toList())
            .toList();
    List<AttributedString> head = rows.getFirst();
    int[] natural =
        IntStream.range(0, head.size())
            .map(
                column ->
                    rows.stream().mapToInt(row -> row.get(column).columnLength()).max().orElse(0))
            .toArray();
    for (int cap = width; cap >= NARROWEST_CELL; cap--) {
      int most = cap;
      if (IntStream.of(natural).map(each -> Math.min(each, most) + 2).sum() - 2 <= width) {
        return grid(rows, most);
      }
    }
    return rows.stream()
        .skip(1)
        .flatMap(
            row ->
                IntStream.range(0, head.size())
                    .boxed()
                    .flatMap(
                        column ->
                            indented(
                                column == 0 ? "• " : "  ",
                                "    ",
                                WordWrap.lines(
                                    column == 0
                                        ? row.getFirst()
                                        : AttributedString.join(
                                            new AttributedString(": "),
                                            head.get(column),
                                            row.get(column)),
                                    width - 4))
                                .stream()))
        .toList();
  }

  private static List<AttributedString> grid(List<List<AttributedString>> rows, int widestCell) {
    List<List<List<AttributedString>>> cells =
        rows.stream()
            .map(row -> row.stream().map(cell -> WordWrap.lines(cell, widestCell)).toList())
            .toList();
    int[] widths =
        IntStream.range(0, rows.getFirst().size())
            .map(
                column ->
                    cells.stream()
                        .flatMap(row -> row.get(column).stream())
                        .mapToInt(AttributedString::columnLength)
                        .max()
                        .orElse(0))
            .toArray();
    AttributedString rule =
        new AttributedString(
            IntStream.of(widths).mapToObj("─"::repeat).collect(joining("  ")), PLAIN.faint());
    boolean wraps = cells.stream().skip(1).flatMap(List::stream).anyMatch(cell -> cell.size() > 1);
    List<AttributedString> lines = new ArrayList<>();
    for (int at = 0; at < cells.size(); at++) {
      List<List<AttributedString>> row = cells.get(at);
      if (at == 1 || (at > 1 && wraps)) {
        lines.add(rule);
      }
      for (int line = 0; line < row.stream().mapToInt(List::size).max().orElse(0); line++) {
        AttributedStringBuilder text = new AttributedStringBuilder();
        for (int column = 0; column < widths.length; column++) {
          AttributedString part =
              line < row.get(column).size() ? row.get(column).get(line) : AttributedString.EMPTY;
          text.append(part)
              .append(
                  " "
                      .repeat(
                          column == widths.length - 1
                              ? 0
                              : widths[column] + 2 - part.columnLength()));
        }
        lines.add(text.toAttributedString());
      }
    }
    return lines;
  }

  private static AttributedString inline(Node parent, AttributedStyle style) {
    AttributedStringBuilder text = new AttributedStringBuilder();
    for (Node child : children(parent)) {
      text.append(
          switch (child) {
            case Text words -> styled(words.getLiteral(), style);
            case Code code -> styled(code.getLiteral(), style.foreground(AttributedStyle.CYAN));
            case Emphasis _ -> inline(child, style.italic());
            case StrongEmphasis _ -> inline(child, style.bold());
            case SoftLineBreak _, HardLineBreak _, HtmlInline _ -> AttributedString.NEWLINE;
            case Link link ->
                AttributedString.join(
                    AttributedString.EMPTY,
                    inline(link, style.underline()),
                    styled(
                        link.getFirstChild() instanceof Text label
                                && label.getLiteral().equals(link.getDestination())
                            ? ""
                            : " (" + link.getDestination() + ")",
                        style));
            default -> inline(child, style);
          });
    }
    return text.toAttributedString();
  }

  /** An HTML entity can spell a control character, and has become that character by now. */
  private static AttributedString styled(String text, AttributedStyle style) {
    return new AttributedString(Controls.removed(text), style);
  }
}
