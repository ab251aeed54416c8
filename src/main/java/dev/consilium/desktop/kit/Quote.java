package dev.consilium.desktop.kit;

import dev.consilium.sessions.Wikilinks;
import java.util.List;
import java.util.Optional;

/**
 * A message and the passage that it is about, which may be empty. In a box for writing, the passage
 * is the quotation that the text opens with.
 */
public record Quote(String passage, String message) {
  private static final String MARK = ">";

  public static Quote in(String text) {
    List<String> lines = text.stripLeading().lines().toList();
    List<String> quoted = lines.stream().takeWhile(line -> line.startsWith(MARK)).toList();
    return new Quote(
        String.join("\n", quoted.stream().map(line -> line.substring(1).strip()).toList()),
        String.join("\n", lines.subList(quoted.size(), lines.size())).strip());
  }

  /** As it is written, which is also Markdown. */
  public static String of(String passage, String message) {
    return passage.isBlank()
        ? message
        : String.join("\n", passage.strip().lines().map(line -> MARK + " " + line).toList())
            + "\n\n"
            + message;
  }

  /** {@code passage} with a last line that links to the run which it is from. */
  public static String attributed(String passage, String run) {
    return passage.strip() + "\n[[" + run + "]]";
  }

  /** The run that the passage is {@link #attributed} to. */
  public Optional<String> source() {
    return Optional.of(passage.substring(passage.lastIndexOf('\n') + 1))
        .filter(Wikilinks.LINK.asMatchPredicate())
        .flatMap(link -> Wikilinks.in(link).stream().findFirst());
  }

  /** Without the line that names its {@link #source}. */
  public Quote unattributed() {
    return source().isEmpty()
        ? this
        : new Quote(passage.substring(0, passage.lastIndexOf('\n') + 1).strip(), message);
  }
}
