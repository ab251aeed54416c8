package dev.consilium.support;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.Code;
import org.commonmark.node.Heading;
import org.commonmark.node.Node;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.NodeRenderer;
import org.commonmark.renderer.text.TextContentNodeRendererContext;
import org.commonmark.renderer.text.TextContentRenderer;

/** Sets text from users and models into a Markdown document without letting it act on the page. */
public final class Markdown {
  public static final List<Extension> EXTENSIONS = List.of(TablesExtension.create());
  private static final Parser PARSER =
      Parser.builder()
          .extensions(EXTENSIONS)
          .postProcessor(new Tidying())
          .includeSourceSpans(IncludeSourceSpans.BLOCKS_AND_INLINES)
          .build();
  private static final TextContentRenderer PLAIN =
      TextContentRenderer.builder()
          .extensions(EXTENSIONS)
          .nodeRendererFactory(Unquoted::new)
          .build();
  private static final Pattern MARKUP =
      Pattern.compile("[\\\\`*\\[\\]<|~]|&(?=#?\\w+;)|(?<![\\p{L}\\d])_|_(?![\\p{L}\\d])|^[#>+-]");
  private static final int MOST_SWEEPS = 6;

  /**
   * The window asks for the same replies many times a frame. A result lasts as long as its text,
   * and is empty if that needs no repair, so that it does not keep the text alive.
   */
  private static final Map<String, Optional<String>> MENDED =
      Collections.synchronizedMap(new WeakHashMap<>());

  private Markdown() {}

  public static Node parse(String text) {
    return PARSER.parse(text);
  }

  /** The words of {@code text} without its markup, on one line. */
  public static String plain(String text) {
    return plain(parse(text));
  }

  public static String plain(Node node) {
    return Words.line(PLAIN.render(node));
  }

  /** Every node of a document, in reading order. */
  public static List<Node> nodes(Node document) {
    return Source.nodes(document);
  }

  public static boolean isWebLink(String destination) {
    return destination.matches("(?i)https?://[^\\s\\p{Cntrl}]+");
  }

  /**
   * Mends what models commonly write and Markdown would garble, and closes an open code fence so
   * that more can follow. Sound Markdown and the inside of code stay as they are.
   */
  public static String closed(String text) {
    Optional<String> mended = MENDED.get(text);
    if (mended == null) {
      mended = Optional.of(mend(text)).filter(result -> !result.equals(text));
      MENDED.put(text, mended);
    }
    return mended.orElse(text);
  }

  private static String mend(String text) {
    String mended = text;
    // One repair can bring to light the need for another.
    for (int sweep = 0; sweep < MOST_SWEEPS; sweep++) {
      String before = mended;
      mended = Fences.closed(Fences.nested(ListFences.indented(Fences.unwrapped(mended))));
      mended = InlineRepair.of(TableRepair.of(DisplayFormula.fenced(mended)));
      if (mended.equals(before)) {
        break;
      }
    }
    return mended;
  }

  /**
   * {@link #closed} Markdown with no control characters, in which HTML other than a line break,
   * images and links to anything but the web have become plain text.
   */
  public static String block(String text) {
    return section(closed(printable(text)));
  }

  /** As {@link #block}, for a piece of a text that is {@link #closed} already. */
  public static String section(String text) {
    String safe = printable(text);
    // Disarming one construct can expose another that it enclosed.
    for (int sweep = 0; sweep < MOST_SWEEPS; sweep++) {
      Node document = parse(safe);
      if (Source.nodes(document).stream().noneMatch(Disarming::isActive)) {
        return safe + Fences.missingFrom(document);
      }
      safe = Disarming.of(safe, document);
    }
    return code(printable(text), "");
  }

  /** Comes before anything is disarmed, since taking out a character can complete a tag. */
  private static String printable(String text) {
    return Controls.removed(text.replaceAll("\\r\\n?", "\n")).strip();
  }

  /** {@link #block}, set off as a quotation. */
  public static String quote(String text) {
    // Quoting moves tab stops, which can turn indented code into live Markdown.
    return block(text.replace("\t", "    "))
        .lines()
        .map(line -> ("> " + line).stripTrailing())
        .collect(joining("\n"));
  }

  /**
   * {@code text} with no heading of the {@code #} kind above {@code level}, to sit inside a
   * section.
   */
  public static String demoted(String text, int level) {
    List<Heading> headings =
        Source.nodes(parse(text)).stream()
            .filter(Heading.class::isInstance)
            .map(Heading.class::cast)
            .toList();
    int by = level - headings.stream().mapToInt(Heading::getLevel).min().orElse(level);
    StringBuilder lower = new StringBuilder(text);
    for (Heading heading : headings.reversed()) {
      int start = heading.getSourceSpans().getFirst().getInputIndex();
      if (text.startsWith("#", start)) {
        lower.insert(start, "#".repeat(Math.clamp(by, 0, 6 - heading.getLevel())));
      }
    }
    return lower.toString();
  }

  /** Literal text on one line, safe in a heading, a list item or a table cell. */
  public static String inline(String text) {
    return MARKUP.matcher(Words.line(text)).replaceAll("\\\\$0");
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

  /** The library would put quotation marks around code. */
  private record Unquoted(TextContentNodeRendererContext context) implements NodeRenderer {
    @Override
    public Set<Class<? extends Node>> getNodeTypes() {
      return Set.of(Code.class);
    }

    @Override
    public void render(Node code) {
      context.getWriter().write(((Code) code).getLiteral());
    }
  }
}
