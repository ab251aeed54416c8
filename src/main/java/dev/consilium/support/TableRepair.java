package dev.consilium.support;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.node.SourceSpan;

/** Keeps every cell: Markdown splits a row at any bar, even in code, and drops what overflows. */
final class TableRepair {
  private static final Pattern RULE_CELL = Pattern.compile("\\s*+:?-++:?\\s*+");

  /**
   * @param dividers the bars between its cells
   * @param quoted the bars in its code and formulas
   */
  private record Row(int start, String text, List<Integer> dividers, List<Integer> quoted) {}

  private final Source source;

  private TableRepair(Source source) {
    this.source = source;
  }

  static String of(String text) {
    if (!text.contains("|")) {
      return text;
    }
    TableRepair repair = new TableRepair(new Source(text));
    for (Node node : Source.nodes(repair.source.parse())) {
      // A table whose header has too many bars is a paragraph to the parser.
      if (node instanceof TableBlock || node instanceof Paragraph) {
        repair.mend(node.getSourceSpans());
      }
    }
    return repair.source.edited();
  }

  private void mend(List<SourceSpan> lines) {
    int columns = 0;
    for (int i = 0; i < lines.size(); i++) {
      if (!source.text(lines.get(i)).contains("|")) {
        columns = 0;
      } else if (columns > 0) {
        fit(row(lines.get(i)), columns);
      } else if (i + 1 < lines.size() && isRule(source.text(lines.get(i + 1)))) {
        columns = mendHead(row(lines.get(i)), row(lines.get(i + 1)));
        i++;
      }
    }
  }

  private static boolean isRule(String line) {
    String[] cells = StringUtils.split(line.strip(), '|');
    return line.contains("|")
        && !line.contains("||")
        && cells.length > 0
        && Arrays.stream(cells).allMatch(RULE_CELL.asMatchPredicate());
  }

  /** Makes the header and the rule under it equally wide, and returns their width. */
  private int mendHead(Row header, Row rule) {
    int ruled = rule.dividers().size() + 1;
    int named = escapeQuoted(header, ruled).size() + 1;
    widen(header, ruled - named, " |");
    widen(rule, named - ruled, "---|");
    return Math.max(ruled, named);
  }

  private void widen(Row row, int cells, String cell) {
    if (cells > 0) {
      boolean closed = isBar(row.text(), row.text().length() - 1);
      source.insert(row.start() + row.text().length(), (closed ? "" : " |") + cell.repeat(cells));
    }
  }

  /** Cells beyond the last column join it, with their bars. */
  private void fit(Row row, int columns) {
    int lastText = StringUtils.stripEnd(row.text(), "| \t").length();
    escapeQuoted(row, columns).stream()
        .skip(columns - 1L)
        .filter(bar -> bar < lastText)
        .forEach(bar -> source.insert(row.start() + bar, "\\"));
  }

  /** Returns the dividers that remain. A row that fits as it is has only stray backticks. */
  private List<Integer> escapeQuoted(Row row, int columns) {
    if (row.dividers().size() + row.quoted().size() + 1 == columns) {
      return Stream.concat(row.dividers().stream(), row.quoted().stream()).toList();
    }
    row.quoted().forEach(bar -> source.insert(row.start() + bar, "\\"));
    return row.dividers();
  }

  private Row row(SourceSpan line) {
    String text = source.text(line).stripTrailing();
    BitSet verbatim = new BitSet();
    Phrases.of(text).forEach(phrase -> verbatim.set(phrase.start(), phrase.end()));
    Row row = new Row(line.getInputIndex(), text, new ArrayList<>(), new ArrayList<>());
    // A bar at either end is the table's frame.
    for (int at = text.length() - text.stripLeading().length() + 1; at < text.length() - 1; at++) {
      if (isBar(text, at)) {
        (verbatim.get(at) ? row.quoted() : row.dividers()).add(at);
      }
    }
    return row;
  }

  private static boolean isBar(String text, int at) {
    return text.startsWith("|", at) && !text.startsWith("\\", at - 1);
  }
}
