package dev.consilium.support;

import java.util.regex.Pattern;
import org.commonmark.node.Block;
import org.commonmark.node.CustomBlock;
import org.commonmark.parser.block.AbstractBlockParser;
import org.commonmark.parser.block.BlockContinue;
import org.commonmark.parser.block.BlockStart;
import org.commonmark.parser.block.ParserState;
import org.jspecify.annotations.Nullable;

/** Fences a formula on lines of its own, which Markdown would take for headings and lists. */
final class DisplayFormula extends AbstractBlockParser {
  private static final Pattern OPENING =
      Pattern.compile("(?s)\\$\\$(?!.*\\$)|\\\\\\[(?=$|[\\s\\\\])(?!.*\\\\])");
  private static final Pattern DOLLARS_END = Pattern.compile("[^$]*+\\$\\$[.,;。]?\\s*+");
  private static final Pattern BRACKET_END = Pattern.compile(".*\\\\][.,;。]?\\s*+");

  private final Block block = new CustomBlock() {};
  private final Source source;
  private final int start;
  private final boolean inDollars;

  private DisplayFormula(Source source, int start) {
    this.source = source;
    this.start = start;
    inDollars = source.text().charAt(start) == '$';
  }

  static String fenced(String text) {
    if (!text.contains("$$") && !text.contains("\\[")) {
      return text;
    }
    Source source = new Source(text);
    source.parse((state, _) -> start(source, state));
    return source.edited();
  }

  private static @Nullable BlockStart start(Source source, ParserState state) {
    CharSequence line = state.getLine().getContent();
    int first = state.getNextNonSpaceIndex();
    if (state.getIndent() >= 4 || !OPENING.matcher(line).region(first, line.length()).lookingAt()) {
      return BlockStart.none();
    }
    int start = state.getLine().getSourceSpan().getInputIndex() + first;
    return BlockStart.of(new DisplayFormula(source, start)).atIndex(state.getIndex());
  }

  @Override
  public Block getBlock() {
    return block;
  }

  @Override
  public @Nullable BlockContinue tryContinue(ParserState state) {
    String line = state.getLine().getContent().toString();
    // No formula holds these, so one that is never closed takes no more than its paragraph.
    if (state.isBlank() || line.contains("`") || line.contains("~~~")) {
      return BlockContinue.none();
    }
    if (!(inDollars ? DOLLARS_END : BRACKET_END).matcher(line).matches()) {
      return BlockContinue.atIndex(state.getIndex());
    }
    String text = source.text();
    String margin =
        text.substring(text.lastIndexOf('\n', start) + 1, start).replaceAll("[^>\\t]", " ");
    source.insert(start, (inDollars ? "```math" : "```latex") + "\n" + margin);
    source.insert(Source.end(state.getLine().getSourceSpan()), "\n" + margin + "```");
    return BlockContinue.finished();
  }
}
