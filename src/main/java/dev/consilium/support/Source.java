package dev.consilium.support;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.node.SourceSpan;
import org.commonmark.node.ThematicBreak;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;
import org.commonmark.parser.block.BlockParserFactory;

/** Markdown text and the edits to make in it. Every position is one in the unedited text. */
final class Source {
  private record Edit(int start, int end, String replacement) {}

  private final String text;
  private final List<Edit> edits = new ArrayList<>();

  Source(String text) {
    this.text = text;
  }

  String text() {
    return text;
  }

  String text(SourceSpan span) {
    return text.substring(span.getInputIndex(), end(span));
  }

  static int end(SourceSpan span) {
    return span.getInputIndex() + span.getLength();
  }

  /** Its blocks as a reader will see them, to whom HTML is text. */
  Node parse(BlockParserFactory... extraBlocks) {
    Parser.Builder parser =
        Parser.builder()
            .extensions(List.of(TablesExtension.create()))
            .enabledBlockTypes(
                new LinkedHashSet<>(
                    List.of(
                        BlockQuote.class,
                        Heading.class,
                        FencedCodeBlock.class,
                        ThematicBreak.class,
                        ListBlock.class,
                        IndentedCodeBlock.class)))
            .inlineParserFactory(_ -> (_, _) -> {})
            .includeSourceSpans(IncludeSourceSpans.BLOCKS_AND_INLINES);
    List.of(extraBlocks).forEach(parser::customBlockParserFactory);
    return parser.build().parse(text);
  }

  /** Every node in reading order, found without recursion since a text can nest without end. */
  static List<Node> nodes(Node root) {
    List<Node> nodes = new ArrayList<>();
    Deque<Node> waiting = new ArrayDeque<>(List.of(root));
    while (!waiting.isEmpty()) {
      nodes.add(waiting.pop());
      for (Node child = nodes.getLast().getLastChild();
          child != null;
          child = child.getPrevious()) {
        waiting.push(child);
      }
    }
    return nodes;
  }

  void insert(int at, String addition) {
    replace(at, at, addition);
  }

  void replace(int start, int end, String replacement) {
    edits.add(new Edit(start, end, replacement));
  }

  String edited() {
    StringBuilder result = new StringBuilder();
    int done = 0;
    edits.sort(Comparator.comparingInt(Edit::start));
    for (Edit edit : edits) {
      result.append(text, done, edit.start()).append(edit.replacement());
      done = edit.end();
    }
    return result.append(text, done, text.length()).toString();
  }
}
