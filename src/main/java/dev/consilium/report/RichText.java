package dev.consilium.report;

import dev.consilium.support.Markdown;
import java.util.Map;
import java.util.Optional;
import org.commonmark.renderer.html.HtmlRenderer;

/**
 * Markdown as HTML for the clipboard. Mail programs drop style sheets, so each element has its own.
 */
final class RichText {
  private static final String MONOSPACE = "font-family:Menlo,Consolas,monospace;font-size:90%;";
  private static final String CELL = "border:1px solid #ccc;padding:4px 8px;text-align:left;";
  private static final Map<String, String> STYLES =
      Map.of(
          "h1",
          "font-size:130%;",
          "h2",
          "font-size:115%;",
          "pre",
          MONOSPACE + "background:#f3f5f8;color:#1f2328;padding:8px;white-space:pre-wrap;",
          "code",
          MONOSPACE,
          "blockquote",
          "margin:8px 0;padding-left:12px;border-left:3px solid #ccc;",
          "table",
          "border-collapse:collapse;",
          "th",
          CELL,
          "td",
          CELL);
  private static final HtmlRenderer RENDERER =
      HtmlReport.renderer()
          .attributeProviderFactory(
              _ ->
                  (_, tag, attributes) ->
                      Optional.ofNullable(STYLES.get(tag))
                          .ifPresent(style -> attributes.put("style", style)))
          .build();

  private RichText() {}

  static String of(String markdown) {
    return "<meta charset=\"utf-8\">" + RENDERER.render(Markdown.parse(markdown));
  }
}
