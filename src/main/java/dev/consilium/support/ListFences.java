package dev.consilium.support;

import dev.consilium.support.Fences.Fence;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.ListItem;
import org.commonmark.node.Node;

/** Indents code that starts in a list item and strays to the left, which would end the list. */
final class ListFences {
  private static final Pattern MARGIN = Pattern.compile("(?m)^[ \\t]*+(?=\\S)");

  /** A block whose code or closing fence lies left of its opening fence. */
  private record Stray(Fence opening, int column, List<MatchResult> code, MatchResult closing) {
    int codeColumn() {
      return code.stream().mapToInt(line -> width(line.group())).min().orElse(column);
    }

    int leftmost() {
      return Math.min(codeColumn(), width(closing.group()));
    }

    void indent(Source source) {
      String shift = " ".repeat(Math.max(0, column - codeColumn()));
      code.forEach(line -> source.insert(line.start(), shift));
      source.replace(closing.start(), closing.end(), " ".repeat(column));
    }
  }

  private ListFences() {}

  static String indented(String text) {
    List<Stray> strays = strays(text);
    if (strays.isEmpty()) {
      return text;
    }
    // One stray block hides the list from those below it, so all are moved before it is read.
    Map<Integer, Integer> margins = listMargins(moved(text, strays));
    return moved(
        text,
        strays.stream()
            .filter(stray -> stray.leftmost() < margins.getOrDefault(stray.opening().index(), 0))
            .toList());
  }

  private static List<Stray> strays(String text) {
    Fences fences = new Fences(text);
    List<Stray> strays = new ArrayList<>();
    for (int i = 0; i < fences.all().size(); i++) {
      Fence opening = fences.all().get(i);
      Fence last = fences.closing(opening, opening.holdsMarkdown());
      if (last == null) {
        continue;
      }
      i = last.index();
      String before = text.substring(opening.lineStart(), opening.start());
      if (before.isEmpty()
          || before.contains(">")
          || !text.substring(last.lineStart(), last.start()).isBlank()) {
        continue;
      }
      List<MatchResult> lines =
          MARGIN.matcher(text).region(opening.lineEnd() + 1, last.lineEnd()).results().toList();
      Stray stray =
          new Stray(opening, width(before), lines.subList(0, lines.size() - 1), lines.getLast());
      if (stray.leftmost() < stray.column() && !opensNextBlock(fences, last)) {
        strays.add(stray);
      }
    }
    return strays;
  }

  /** The block in the item may just never have been closed. */
  private static boolean opensNextBlock(Fences fences, Fence last) {
    return fences.opensNextBlock(
        last, fences.after(last).takeWhile(next -> next.column() == last.column()));
  }

  private static String moved(String text, List<Stray> strays) {
    Source source = new Source(text);
    strays.forEach(stray -> stray.indent(source));
    return source.edited();
  }

  /** The indent that lists ask of each code block, by the index of its opening fence. */
  private static Map<Integer, Integer> listMargins(String text) {
    Map<Integer, Integer> byStart = new HashMap<>();
    Map<Node, Integer> margins = new HashMap<>();
    for (Node node : Source.nodes(new Source(text).parse())) {
      int margin =
          margins.getOrDefault(node.getParent(), 0)
              + (node instanceof ListItem item ? item.getContentIndent() : 0);
      margins.put(node, margin);
      if (node instanceof FencedCodeBlock code) {
        int line = code.getSourceSpans().getFirst().getInputIndex();
        byStart.put(text.indexOf(code.getFenceCharacter(), line), margin);
      }
    }
    Map<Integer, Integer> byIndex = new HashMap<>();
    new Fences(text)
        .all()
        .forEach(fence -> byIndex.put(fence.index(), byStart.getOrDefault(fence.start(), 0)));
    return byIndex;
  }

  private static int width(String margin) {
    return margin.chars().reduce(0, (column, c) -> column + (c == '\t' ? 4 - column % 4 : 1));
  }
}
