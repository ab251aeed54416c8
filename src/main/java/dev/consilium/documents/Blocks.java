package dev.consilium.documents;

import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Markdown for a document's parts. Every line costs tokens, so only headings and tables get a blank
 * one.
 */
final class Blocks {
  private Blocks() {}

  static String heading(int level, String text) {
    return text.isBlank()
        ? ""
        : "\n" + "#".repeat(Math.clamp(level, 1, 6)) + " " + StringUtils.normalizeSpace(text);
  }

  /** {@code depth} is from 0. */
  static String item(int depth, String marker, String text) {
    return text.isBlank()
        ? ""
        : "  ".repeat(Math.clamp(depth, 0, 8)) + (marker + " " + text.strip()).stripLeading();
  }

  /** Empty if {@code body} is. */
  static String section(int level, String title, String body) {
    return body.isBlank() ? "" : join(Stream.of(heading(level, title), body));
  }

  static String code(String language, String code) {
    String fence = "```";
    while (code.contains(fence)) {
      fence += fence;
    }
    return code.isBlank()
        ? ""
        : fence
            + language
            + "\n"
            + StringUtils.stripStart(code.stripTrailing(), "\n")
            + "\n"
            + fence;
  }

  static String join(Stream<String> blocks) {
    StringBuilder text = new StringBuilder();
    blocks
        .filter(block -> !block.isBlank())
        .forEachOrdered(
            block -> {
              boolean spaced =
                  !text.isEmpty()
                      && text.charAt(text.length() - 1) == '\n'
                      && block.startsWith("\n");
              text.append(text.isEmpty() || spaced ? "" : "\n").append(block);
            });
    return text.toString();
  }

  /** One heading for every slide, so that the number is there even if the title is not. */
  static String slide(int number, String title) {
    return heading(1, "Slide " + number + (title.isBlank() ? "" : ": " + title));
  }

  /** Empty if {@code body} is. */
  static String labelled(String label, String body) {
    return body.isBlank() ? "" : label + ":\n" + body;
  }
}
