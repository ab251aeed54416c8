package dev.consilium.support;

import static java.util.stream.Collectors.joining;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.LinkReferenceDefinition;
import org.commonmark.node.Node;
import org.commonmark.node.SourceSpan;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** Sets text from users and models into a Markdown document without letting it act on the page. */
public final class Markdown {
  public static final List<Extension> EXTENSIONS = List.of(TablesExtension.create());
  private static final Parser PARSER =
      Parser.builder()
          .extensions(EXTENSIONS)
          .includeSourceSpans(IncludeSourceSpans.BLOCKS_AND_INLINES)
          .build();
  private static final int MOST_PASSES = 6;

  private Markdown() {}

  public static Node parse(String text) {
    return PARSER.parse(text);
  }

  public static boolean isWebLink(String destination) {
    return destination.matches("(?i)https?://[^\\s\\p{Cntrl}]+");
  }

  /**
   * Keeps Markdown as it was written, except that HTML, images and links to anything but the web
   * become plain text and an open code fence is closed.
   */
  public static String block(String text) {
    String safe = text.replaceAll("\\r\\n?", "\n").strip();
    // Disarming one construct can expose another that it enclosed.
    for (int pass = 0; pass < MOST_PASSES; pass++) {
      Node document = parse(safe);
      SortedSet<Integer> escapes = new TreeSet<>();
      findActive(document, safe, escapes);
      if (escapes.isEmpty()) {
        return safe + closingFence(document);
      }
      StringBuilder escaped = new StringBuilder();
      for (int i = 0; i < safe.length(); i++) {
        escaped.append(escapes.contains(i) ? "\\" : "").append(safe.charAt(i));
      }
      safe = escaped.toString();
    }
    return code(text, "");
  }

  private static void findActive(Node document, String source, Set<Integer> escapes) {
    Deque<Node> pending = new ArrayDeque<>(List.of(document));
    while (!pending.isEmpty()) {
      Node node = pending.pop();
      switch (node) {
        // A fence inside it becomes code once the tags above it are text, and must stay as written.
        case HtmlBlock _ ->
            mark(
                node.getSourceSpans().stream()
                    .takeWhile(span -> !opensFence(span, source))
                    .toList(),
                source,
                "<",
                escapes);
        case HtmlInline _ -> mark(node.getSourceSpans(), source, "<", escapes);
        case Image _, LinkReferenceDefinition _ ->
            mark(node.getSourceSpans(), source, "[", escapes);
        case Link link when !isWebLink(link.getDestination()) ->
            mark(node.getSourceSpans(), source, "[<", escapes);
        default -> {}
      }
      for (Node child = node.getFirstChild(); child != null; child = child.getNext()) {
        pending.push(child);
      }
    }
  }

  private static boolean opensFence(SourceSpan line, String source) {
    return source.startsWith("```", line.getInputIndex());
  }

  private static void mark(
      List<SourceSpan> spans, String source, String characters, Set<Integer> escapes) {
    for (SourceSpan span : spans) {
      for (int i = span.getInputIndex(); i < span.getInputIndex() + span.getLength(); i++) {
        if (source.charAt(i) == '\\') {
          i++;
        } else if (characters.indexOf(source.charAt(i)) >= 0) {
          escapes.add(i);
        }
      }
    }
  }

  /** {@code text} with any open code fence closed, so that more can follow it. */
  public static String closed(String text) {
    return text.contains("```") || text.contains("~~~") ? text + closingFence(parse(text)) : text;
  }

  private static String closingFence(Node document) {
    return document.getLastChild() instanceof FencedCodeBlock code
            && code.getClosingFenceLength() == null
        ? "\n" + code.getFenceCharacter().repeat(code.getOpeningFenceLength())
        : "";
  }

  /** {@link #block}, set off as a quotation. */
  public static String quote(String text) {
    // Quoting moves tab stops, which can turn indented code into live Markdown.
    return block(text.replace("\t", "    "))
        .lines()
        .map(line -> ("> " + line).stripTrailing())
        .collect(joining("\n"));
  }

  /** Literal text on one line, safe in a heading, a list item or a table cell. */
  public static String inline(String text) {
    return StringUtils.normalizeSpace(text)
        .replaceAll(
            "[\\\\`*\\[\\]<|~]|&(?=#?\\w+;)|(?<![\\p{L}\\d])_|_(?![\\p{L}\\d])|^[#>+-]", "\\\\$0");
  }

  public static String code(String text, String language) {
    int longest =
        Pattern.compile("`+")
            .matcher(text)
            .results()
            .mapToInt(run -> run.group().length())
            .max()
            .orElse(0);
    String fence = "`".repeat(Math.max(3, longest + 1));
    return fence + language + "\n" + text + "\n" + fence;
  }

  /** Joins the blocks that are not empty. */
  public static String join(Stream<String> blocks) {
    return blocks.filter(block -> !block.isBlank()).collect(joining("\n\n"));
  }

  public static String join(String... blocks) {
    return join(Arrays.stream(blocks));
  }

  public static String bullets(List<String> literalLines) {
    return literalLines.stream().map(line -> "- " + inline(line)).collect(joining("\n"));
  }

  /** Cells are Markdown already; pass foreign text through {@link #inline}. */
  public static String table(List<String> headings, Stream<List<String>> rows) {
    return Stream.concat(Stream.of(headings, Collections.nCopies(headings.size(), "---")), rows)
        .map(cells -> "| " + String.join(" | ", cells) + " |")
        .collect(joining("\n"));
  }
}
