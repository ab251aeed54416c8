package dev.consilium.panel;

import dev.consilium.attachments.Citation;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A run's checked citations, numbered from 1 in the order in which they landed. Immutable. */
public record Citations(List<Citation> all) {
  /** Finds the marks that {@link #marked} adds; group 1 is the number. */
  public static final Pattern MARK = Pattern.compile("\\(quotation (\\d{1,5}): [\\w ]{1,40}\\)");

  static final Citations NONE = new Citations(List.of());

  Citations with(List<Citation> more) {
    return new Citations(Stream.concat(all.stream(), more.stream()).distinct().toList());
  }

  /**
   * {@code text} with code's verdict after each citation, and with none that a model wrote itself.
   */
  public String marked(String text) {
    if (all.isEmpty()) {
      return text;
    }
    String[] written = all.stream().map(Citation::written).toArray(String[]::new);
    String[] checked =
        IntStream.range(0, all.size())
            .mapToObj(
                i -> written[i] + " (quotation " + (i + 1) + ": " + all.get(i).verdict() + ")")
            .toArray(String[]::new);
    return StringUtils.replaceEach(MARK.matcher(text).replaceAll(""), written, checked);
  }

  public List<Citation> notFound() {
    return all.stream().filter(citation -> citation.check() == Citation.Check.NOT_FOUND).toList();
  }
}
