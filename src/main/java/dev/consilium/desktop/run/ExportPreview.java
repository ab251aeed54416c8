package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.report.Format;
import dev.consilium.report.Report;
import dev.consilium.support.Markdown;
import java.util.function.UnaryOperator;

/**
 * An export in one format, ready to be shown and copied.
 *
 * @param markdown what the sheet draws, which may be only the start
 * @param text the whole of it, as its file would have it
 * @param html the same as rich text; empty where the text itself is what is wanted
 */
record ExportPreview(String markdown, String text, String html) {
  /** More than this would hold up the window while it was laid out. */
  private static final int LONGEST = 24_000;

  private static final int LONGEST_CODE = 6_000;

  /** Never on the UI thread. */
  static ExportPreview of(Report report, Format format) {
    String text = report.text(format);
    return switch (format) {
      case BRIEF, MARKDOWN ->
          new ExportPreview(start(text, LONGEST, part -> part), text, report.html(format));
      // Its front matter is not Markdown.
      case ADR ->
          new ExportPreview(
              text.replaceFirst("(?s)^---\\n(.*?)\\n---\\n", "~~~~yaml\n$1\n~~~~\n"),
              text,
              report.html(format));
      case HTML ->
          new ExportPreview(start(report.text(Format.MARKDOWN), LONGEST, part -> part), text, "");
      case JSON ->
          new ExportPreview(
              start(text, LONGEST_CODE, part -> Markdown.code(part, "json")), text, "");
    };
  }

  private static String start(String text, int length, UnaryOperator<String> dressed) {
    int end = text.length() <= length ? -1 : text.indexOf('\n', length);
    return end < 0
        ? dressed.apply(text)
        : Markdown.join(
            Markdown.closed(dressed.apply(text.substring(0, end))),
            "*" + Messages.get("export.more") + "*");
  }
}
