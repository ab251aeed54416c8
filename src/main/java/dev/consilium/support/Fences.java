package dev.consilium.support;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.node.Block;
import org.commonmark.node.CustomBlock;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Node;
import org.commonmark.parser.block.AbstractBlockParser;
import org.commonmark.parser.block.BlockContinue;
import org.commonmark.parser.block.BlockStart;
import org.commonmark.parser.block.ParserState;
import org.jspecify.annotations.Nullable;

/** Reads code fences as models mean them: they nest, though in Markdown equal fences do not. */
final class Fences {
  private static final Pattern FENCE =
      Pattern.compile(
          "(?m)^[ \\t>]*+(?:(?:[-+*]|\\d{1,9}[.)]) ++)?(`{3,}+(?![^\\r\\n`]*+`)|~{3,}+)(.*+)");
  private static final Pattern MARKDOWN = Pattern.compile("(?i)(markdown|md|gfm)(\\s.*)?");
  private static final Pattern UNNAMED = Pattern.compile("(?i)|text|txt|plaintext");
  private static final Pattern OPENING_HEADING = Pattern.compile("\\s*+#{1,3} ");
  private static final Pattern SECTION = Pattern.compile("(?m)^#{2,3} ");
  private static final Pattern SENTENCE =
      Pattern.compile("(?m)^(?:(?:\\d+\\.|-) )?(?:\\*\\*)?\\p{L}[^=;{}\\n]*[\\p{L}\\])*][.。]$");

  /** How many fences ahead a closing one is looked for, which keeps the time linear. */
  private static final int REACH = 200;

  record Fence(int index, int start, int column, String run, String info, int lineEnd) {
    boolean isBare() {
      return info.isEmpty();
    }

    int lineStart() {
      return start - column;
    }

    boolean holdsMarkdown() {
      return MARKDOWN.matcher(info).matches();
    }

    /** Whether Markdown would let a fence such as this one close {@code outer}. */
    boolean rivals(Fence outer) {
      return run.startsWith(outer.run) && column < outer.column + 4;
    }
  }

  private final Source source;
  private final String text;
  private final List<Fence> fences = new ArrayList<>();
  private final Map<Integer, Fence> byStart = new HashMap<>();

  Fences(String text) {
    this.text = text;
    source = new Source(text);
    for (Matcher line = FENCE.matcher(text); line.find(); ) {
      int start = line.start(1);
      Fence fence =
          new Fence(
              fences.size(),
              start,
              start - line.start(),
              line.group(1),
              line.group(2).strip(),
              line.end());
      fences.add(fence);
      byStart.put(start, fence);
    }
  }

  List<Fence> all() {
    return fences;
  }

  /** The inside of a text that is one fence around Markdown; any other text as it is. */
  static String unwrapped(String text) {
    // What is wrapped twice is meant to be seen as source.
    return inside(text).filter(inner -> inside(inner).isEmpty()).orElse(text);
  }

  private static Optional<String> inside(String text) {
    String whole = text.strip();
    return whole.startsWith("```") || whole.startsWith("~~~")
        ? new Fences(whole).inside()
        : Optional.empty();
  }

  private Optional<String> inside() {
    Fence outer = byStart.get(0);
    if (outer == null) {
      return Optional.empty();
    }
    // With no closing fence the text is still arriving, or was cut off.
    Fence last = closing(outer, true);
    String inner = text.substring(outer.lineEnd(), last == null ? text.length() : last.start());
    boolean isWhole = last == null || last.lineEnd() == text.length();
    return isWhole && (outer.holdsMarkdown() || isProse(outer, inner))
        ? Optional.of(inner.strip())
        : Optional.empty();
  }

  /** A comment in code can look like a heading, so it takes sections and sentences as well. */
  private static boolean isProse(Fence outer, String inner) {
    return UNNAMED.matcher(outer.info()).matches()
        && OPENING_HEADING.matcher(inner).lookingAt()
        && SECTION.matcher(inner).find()
        && SENTENCE.matcher(inner).find();
  }

  /** Lengthens each pair of fences that has fences of its own length inside it. */
  static String nested(String text) {
    Fences found = new Fences(text);
    if (found.fences.size() < 4) {
      return text;
    }
    found.source.parse((state, _) -> found.start(state));
    return found.source.edited();
  }

  private @Nullable BlockStart start(ParserState state) {
    Fence outer = state.getIndent() < 4 ? fenceAt(state) : null;
    Fence last = outer == null ? null : closing(outer, outer.holdsMarkdown());
    return outer == null || last == null || !enclosesFences(outer, last)
        ? BlockStart.none()
        : BlockStart.of(new Nest(outer, last)).atIndex(state.getIndex());
  }

  private @Nullable Fence fenceAt(ParserState state) {
    return byStart.get(
        state.getLine().getSourceSpan().getInputIndex() + state.getNextNonSpaceIndex());
  }

  Stream<Fence> after(Fence fence) {
    return fences.subList(fence.index() + 1, fences.size()).stream().limit(REACH);
  }

  private List<Fence> rivalsAfter(Fence fence, Fence outer) {
    return after(fence).filter(other -> other.rivals(outer)).toList();
  }

  /** A fence with a language opens a block; one without closes it, unless it opens an example. */
  @Nullable Fence closing(Fence outer, boolean holdsMarkdown) {
    List<Fence> rivals = rivalsAfter(outer, outer);
    int depth = 1;
    for (int i = 0; i < rivals.size(); i++) {
      Fence fence = rivals.get(i);
      Fence next = i + 1 < rivals.size() ? rivals.get(i + 1) : null;
      if (!fence.isBare() || (holdsMarkdown && depth == 1 && opensExample(fence, next))) {
        depth++;
      } else if (--depth == 0) {
        return fence;
      }
    }
    return null;
  }

  private boolean opensExample(Fence fence, @Nullable Fence next) {
    if (!hasTextBelow(fence) || (next != null && !next.isBare())) {
      return false;
    }
    int lineStart = fence.lineStart();
    String above = text.substring(text.lastIndexOf('\n', lineStart - 2) + 1, lineStart).strip();
    return above.isEmpty() || above.endsWith(":") || (next != null && !hasTextBelow(next));
  }

  private boolean hasTextBelow(Fence fence) {
    int start = text.indexOf('\n', fence.lineEnd()) + 1;
    int end = text.indexOf('\n', start);
    String below = start == 0 ? "" : text.substring(start, end < 0 ? text.length() : end).strip();
    return !below.matches("[> ]*+") && !FENCE.matcher(below).matches();
  }

  /** False too if {@code last} reads better as the start of the next block, as Markdown has it. */
  private boolean enclosesFences(Fence outer, Fence last) {
    return fences.subList(outer.index() + 1, last.index()).stream()
            .anyMatch(fence -> fence.isBare() && fence.rivals(outer))
        && !opensNextBlock(last, rivalsAfter(last, outer).stream());
  }

  /** Whether {@code fence} has code below it and leaves one of {@code later} with no partner. */
  boolean opensNextBlock(Fence fence, Stream<Fence> later) {
    return hasTextBelow(fence) && later.takeWhile(Fence::isBare).count() % 2 == 1;
  }

  /** Closes the fence that a text ends in, so that more can follow it. */
  static String closed(String text) {
    return text.contains("```") || text.contains("~~~")
        ? text + missingFrom(new Source(text).parse())
        : text;
  }

  static String missingFrom(Node document) {
    return document.getLastChild() instanceof FencedCodeBlock code
            && code.getClosingFenceLength() == null
        ? "\n" + code.getFenceCharacter().repeat(code.getOpeningFenceLength())
        : "";
  }

  /** Takes the lines between two fences, unless the list or quotation around them ends first. */
  private final class Nest extends AbstractBlockParser {
    private final Block block = new CustomBlock() {};
    private final Fence outer;
    private final Fence last;

    Nest(Fence outer, Fence last) {
      this.outer = outer;
      this.last = last;
    }

    @Override
    public Block getBlock() {
      return block;
    }

    @Override
    public BlockContinue tryContinue(ParserState state) {
      if (!last.equals(fenceAt(state))) {
        return BlockContinue.atIndex(state.getIndex());
      }
      int longest =
          fences.subList(outer.index(), last.index() + 1).stream()
              .mapToInt(fence -> fence.run().length())
              .max()
              .orElseThrow();
      for (Fence end : List.of(outer, last)) {
        source.insert(
            end.start(), end.run().substring(0, 1).repeat(longest + 1 - end.run().length()));
      }
      return BlockContinue.finished();
    }
  }
}
