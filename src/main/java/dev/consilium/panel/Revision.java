package dev.consilium.panel;

import com.github.difflib.DiffUtils;
import com.github.difflib.algorithm.myers.MyersDiff;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.DeltaType;
import dev.consilium.support.Markdown;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;

/** The difference between two Markdown texts, block by block. A list's items are blocks. */
public final class Revision {
  private static final Pattern WORD =
      Pattern.compile(
          "[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}]|[\\p{L}\\p{M}\\p{N}_&&[^\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}]]+|\\s+|.");

  /** Two blocks are versions of one if this share of the shorter one's words is in the other. */
  private static final double ALIKE = 0.5;

  /** Kept words between two edits, up to this many characters, read better as part of one edit. */
  private static final int SHORTEST_KEPT = 9;

  public enum Fate {
    KEPT,
    REMOVED,
    ADDED
  }

  public record Span(Fate fate, String text) {}

  /** Markdown as it was and as it is. One of them is empty where a block was added or cut. */
  public record Piece(String before, String after) {
    public boolean isChange() {
      return !essence(before).equals(essence(after));
    }
  }

  private record Block(String text, Set<String> words) {
    Block(String text) {
      this(
          text,
          tokens(essence(text).toLowerCase(Locale.ROOT)).stream()
              .filter(token -> Character.isLetterOrDigit(token.codePointAt(0)))
              .collect(Collectors.toSet()));
    }

    boolean isLike(Block other) {
      int fewer = Math.min(words.size(), other.words.size());
      int more = Math.max(words.size(), other.words.size());
      return text.equals(other.text)
          || (fewer > 0
              && fewer * 4 >= more
              && words.stream().filter(other.words::contains).count() >= ALIKE * fewer);
    }
  }

  private Revision() {}

  /** Every piece in reading order, changed or not. */
  public static List<Piece> of(String before, String after) {
    List<Piece> pieces = new ArrayList<>();
    // Unchanged blocks are matched first, so that a look-alike cannot take their place.
    for (AbstractDelta<Block> rough :
        compare(blocks(before), blocks(after), (a, b) -> a.words().equals(b.words()))) {
      for (AbstractDelta<Block> delta :
          compare(rough.getSource().getLines(), rough.getTarget().getLines(), Block::isLike)) {
        List<String> was = delta.getSource().getLines().stream().map(Block::text).toList();
        List<String> now = delta.getTarget().getLines().stream().map(Block::text).toList();
        if (delta.getType() == DeltaType.EQUAL) {
          IntStream.range(0, was.size())
              .forEach(i -> pieces.add(new Piece(was.get(i), now.get(i))));
        } else {
          pieces.add(new Piece(String.join("\n\n", was), String.join("\n\n", now)));
        }
      }
    }
    return pieces;
  }

  /**
   * Both texts word by word: all but the added spans make {@code before}, and all but the removed
   * {@code after}.
   */
  public static List<Span> words(String before, String after) {
    List<String> old = tokens(before);
    List<Span> spans = new ArrayList<>();
    StringBuilder removed = new StringBuilder();
    StringBuilder added = new StringBuilder();
    List<AbstractDelta<String>> deltas = DiffUtils.diff(old, tokens(after), true).getDeltas();
    for (int i = 0; i < deltas.size(); i++) {
      String was = String.join("", deltas.get(i).getSource().getLines());
      boolean bridges =
          i > 0
              && i < deltas.size() - 1
              && was.length() <= SHORTEST_KEPT
              && !was.matches("(?s).*[\\n|].*");
      if (deltas.get(i).getType() == DeltaType.EQUAL && !bridges) {
        flush(spans, removed, added);
        spans.add(new Span(Fate.KEPT, was));
      } else {
        removed.append(was);
        deltas.get(i).getTarget().getLines().forEach(added::append);
      }
    }
    flush(spans, removed, added);
    return spans.stream().filter(span -> !span.text().isEmpty()).toList();
  }

  private static void flush(List<Span> spans, StringBuilder removed, StringBuilder added) {
    spans.add(new Span(Fate.REMOVED, removed.toString()));
    spans.add(new Span(Fate.ADDED, added.toString()));
    removed.setLength(0);
    added.setLength(0);
  }

  private static List<AbstractDelta<Block>> compare(
      List<Block> before, List<Block> after, BiPredicate<Block, Block> same) {
    return DiffUtils.diff(before, after, new MyersDiff<>(same), null, true).getDeltas();
  }

  private static List<Block> blocks(String markdown) {
    String mended = Markdown.closed(markdown);
    // Each runs to the start of the next, so that nothing between them is dropped.
    List<Integer> starts =
        children(Markdown.parse(mended))
            .flatMap(node -> node instanceof ListBlock ? children(node) : Stream.of(node))
            .flatMap(node -> node.getSourceSpans().stream().limit(1))
            .map(span -> span.getInputIndex() - span.getColumnIndex())
            .toList();
    return IntStream.range(0, Math.max(1, starts.size()))
        .mapToObj(
            i ->
                mended
                    .substring(
                        i == 0 ? 0 : starts.get(i),
                        i + 1 < starts.size() ? starts.get(i + 1) : mended.length())
                    .stripTrailing())
        .filter(text -> !text.isEmpty())
        .map(Block::new)
        .toList();
  }

  private static Stream<Node> children(Node parent) {
    return Stream.iterate(parent.getFirstChild(), Objects::nonNull, Node::getNext);
  }

  private static List<String> tokens(String text) {
    return WORD.matcher(text).results().map(MatchResult::group).toList();
  }

  /** An item that was only renumbered has not changed. */
  private static String essence(String block) {
    return block.replaceFirst("^\\s*\\d{1,3}[.)] ", "").strip();
  }
}
