package dev.consilium.desktop.run;

import static java.util.Objects.requireNonNullElse;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.report.Format;
import dev.consilium.report.Report;
import dev.consilium.support.Controls;
import dev.consilium.support.InputException;
import dev.consilium.support.Markdown;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import javafx.scene.input.Clipboard;
import javafx.scene.input.ClipboardContent;

/**
 * An export in one format, ready to be shown and copied.
 *
 * @param markdown what the sheet draws, which may be only the start
 * @param text the whole of it, as its file would have it
 * @param html the same as rich text; empty where the text itself is what is wanted
 * @param destination for a decision record, what saving it will do; otherwise empty
 */
record ExportPreview(String markdown, String text, String html, String destination) {
  /** More than this would hold up the window while it was laid out. */
  private static final int LONGEST = 24_000;

  private static final int LONGEST_CODE = 6_000;

  /** Never on the UI thread. */
  static ExportPreview of(Report report, Format format, String folder) {
    String text = report.text(format);
    return switch (format) {
      case BRIEF, MARKDOWN ->
          new ExportPreview(start(text, LONGEST, part -> part), text, report.html(format), "");
      case ADR -> ofRecord(report, text, folder);
      case HTML ->
          new ExportPreview(
              start(report.text(Format.MARKDOWN), LONGEST, part -> part), text, "", "");
      case JSON ->
          new ExportPreview(
              start(text, LONGEST_CODE, part -> Markdown.code(part, "json")), text, "", "");
    };
  }

  /** Its name and its links to other records depend on the folder. */
  private static ExportPreview ofRecord(Report report, String alone, String folder) {
    try {
      Report.NextRecord next = report.nextRecord(Path.of(folder));
      return ofRecord(
          next.text(),
          next.earlier()
              .map(file -> Messages.get("export.recordedAlready", file))
              .orElse(Messages.get("export.savesAs", next.name())));
    } catch (InputException | InvalidPathException e) {
      return ofRecord(alone, requireNonNullElse(e.getMessage(), ""));
    }
  }

  /** Its front matter is not Markdown, and it is copied as the file that it will be. */
  private static ExportPreview ofRecord(String text, String destination) {
    return new ExportPreview(
        text.replaceFirst("(?s)^---\\n(.*?)\\n---\\n", "~~~~yaml\n$1\n~~~~\n"),
        text,
        "",
        destination);
  }

  /** Mail and chat take the rich text, and an editor the plain. */
  void copy() {
    ClipboardContent content = new ClipboardContent();
    content.putString(Controls.removed(text));
    if (!html.isEmpty()) {
      content.putHtml(html);
    }
    Clipboard.getSystemClipboard().setContent(content);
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
