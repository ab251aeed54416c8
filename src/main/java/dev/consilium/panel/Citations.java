package dev.consilium.panel;

import dev.consilium.attachments.Citation;
import dev.consilium.support.Controls;
import dev.consilium.support.Prose;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A run's checked citations, numbered from 1 in the order in which they landed. Immutable. */
public record Citations(List<Citation> all) {
  /** What {@link #marked} adds. */
  private static final Pattern MARK = Pattern.compile(" ?\\(quotation \\d{1,5}: [\\w ]{1,40}\\)");

  /** A verdict that a model wrote itself: a mark, or a tick where {@link #shown} puts one. */
  private static final Pattern FORGED =
      Pattern.compile(
          MARK
              + "|(?<=\\d)(?:\\h?[✓✔☑✅]\\uFE0F?|\\h?&(?:check\\w*+|#0*+1000[34]|#[xX]0*+271[34]);)++\\d*+(?=[^\\p{L}\\d\\n]{0,9}(?:]|&))");

  private static final Pattern CITED =
      Pattern.compile("(?<tick>`?)(?<written>" + Citation.WRITTEN + ")\\k<tick>");

  private static final Pattern SPACED = Pattern.compile(" ?" + CITED);

  static final Citations NONE = new Citations(List.of());

  Citations with(List<Citation> more) {
    return new Citations(Stream.concat(all.stream(), more.stream()).distinct().toList());
  }

  /**
   * {@code text} for a model: with code's verdict after each citation, and with none that a model
   * wrote itself.
   */
  public String marked(String text) {
    if (all.isEmpty()) {
      return text;
    }
    return Citation.WRITTEN
        .matcher(unmarked(text))
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    found.group()
                        + writtenAs(found.group())
                            .map(
                                citation ->
                                    " (quotation "
                                        + (all.indexOf(citation) + 1)
                                        + ": "
                                        + citation.verdict()
                                        + ")")
                            .orElse("")));
  }

  public static String unmarked(String text) {
    return MARK.matcher(text).replaceAll("");
  }

  /** {@code text} for a reader, with each citation as {@link #shown(Citation)} gives it. */
  public String shown(String text) {
    return Prose.replaced(
        Prose.replaced(Controls.removed(text), FORGED, _ -> ""),
        CITED,
        found -> writtenAs(found.group("written")).map(this::shown).orElse(found.group()));
  }

  /**
   * {@code text} for a reader who cannot open the files. One that was not found stays, since it
   * casts doubt.
   */
  public String removed(String text) {
    return shown(
        Prose.replaced(
            text,
            SPACED,
            found ->
                writtenAs(found.group("written"))
                        .filter(citation -> citation.check() != Citation.Check.NOT_FOUND)
                        .isPresent()
                    ? ""
                    : found.group()));
  }

  /** Those that stand in {@code text}. */
  public List<Citation> in(String text) {
    return all.isEmpty()
        ? all
        : Citation.WRITTEN
            .matcher(text)
            .results()
            .flatMap(found -> writtenAs(found.group()).stream())
            .distinct()
            .toList();
  }

  private Optional<Citation> writtenAs(String written) {
    return all.stream()
        .filter(citation -> citation.written().equals(written))
        .findFirst()
        .or(
            () ->
                all.stream()
                    .filter(
                        citation ->
                            unescaped(genuine(citation.written())).equals(unescaped(written)))
                    .findFirst());
  }

  /**
   * Mending Markdown escapes the star of a product, and a prompt what looks like one of its tags.
   */
  private static String unescaped(String written) {
    return written.replace("\\", "").replace("&lt;", "<");
  }

  private static String genuine(String text) {
    return FORGED.matcher(Controls.removed(text)).replaceAll("");
  }

  /**
   * Such as "[schema.sql:12 ✓]". Only code gives the tick, and a number after it tells a further
   * quotation of one place from the first. A citation that was not found keeps its words.
   */
  public String shown(Citation citation) {
    // Markdown would set __init__.py in bold.
    String name = citation.file().contains("__") ? "`" + citation.file() + "`" : citation.file();
    return switch (citation.check()) {
      case FOUND -> {
        // A repository's lines are shown whichever of their words were quoted.
        int earlier = citation.lastLine() > 0 ? 0 : wordsAt(citation).indexOf(citation.quotation());
        yield "[" + citation.reference(name) + " ✓" + (earlier > 0 ? earlier + 1 : "") + "]";
      }
      case NOT_FOUND -> genuine("[NOT FOUND in " + name + ": “" + citation.quotation() + "”]");
      case UNCHECKABLE -> StringUtils.chop(genuine(citation.written())) + ", not checked]";
    };
  }

  private List<String> wordsAt(Citation found) {
    return all.stream()
        .filter(
            c ->
                c.check() == found.check()
                    && c.place() == found.place()
                    && c.lastLine() == found.lastLine()
                    && c.file().equals(found.file()))
        .map(Citation::quotation)
        .distinct()
        .toList();
  }

  /** One line of plain text for each quotation, with its words and its verdict. */
  public List<String> listed() {
    return all.stream()
        .map(
            c ->
                shown(c)
                    + (c.check() == Citation.Check.FOUND
                        ? " “" + c.quotation() + "”, " + c.verdict()
                        : ""))
        .distinct()
        .toList();
  }

  public List<Citation> notFound() {
    return all.stream().filter(citation -> citation.check() == Citation.Check.NOT_FOUND).toList();
  }
}
