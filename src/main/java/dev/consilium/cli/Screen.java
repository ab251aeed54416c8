package dev.consilium.cli;

import static java.util.stream.Collectors.joining;

import dev.consilium.support.Controls;
import dev.consilium.support.Markdown;
import java.util.List;
import java.util.stream.Stream;
import org.jline.utils.AttributedString;

/**
 * How one of the command's streams shows text.
 *
 * @param columns 0 for a pipe or a file, which gets the text as it is
 */
public record Screen(int columns, boolean isStyled) {
  static final Screen PIPE = new Screen(0, false);

  /** Longer lines are hard to read, however wide the window. */
  private static final int WIDEST = 100;

  boolean isTerminal() {
    return columns > 0;
  }

  String markdown(String text) {
    return isTerminal()
        ? shown(
            TerminalMarkdown.lines(
                Markdown.parse(Controls.removed(text)), Math.min(columns - 1, WIDEST)))
        : Controls.removed(text);
  }

  /** Plain text, whose further lines keep in under the start of a line's words. */
  String wrapped(String text) {
    String safe = Controls.removed(text);
    return !isTerminal()
        ? safe
        : Stream.of(safe.split("\n", -1))
            .map(
                line -> {
                  String words = line.replaceFirst("^ *(?:\\d+:\\d\\d  )?", "");
                  String lead = line.substring(0, line.length() - words.length());
                  return lead
                      + shown(
                              WordWrap.lines(
                                  new AttributedString(words), columns - 1 - lead.length()))
                          .replace("\n", "\n" + " ".repeat(lead.length()));
                })
            .collect(joining("\n"));
  }

  private String shown(List<AttributedString> lines) {
    return lines.stream()
        .map(line -> isStyled ? line.toAnsi() : line.toString())
        .collect(joining("\n"));
  }
}
