package dev.consilium.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.panel.steps.Steps;
import dev.consilium.support.Markdown;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.commonmark.renderer.html.HtmlRenderer;

class MarkdownProperties {
  private static final HtmlRenderer HTML =
      HtmlRenderer.builder().extensions(Markdown.EXTENSIONS).build();

  @Provide
  Arbitrary<String> hostile() {
    return Arbitraries.of(
            "<script>",
            "</script>",
            "<img src=x>",
            "![a](http://h/i.png)",
            "![r]",
            "[r]: http://h/i.png",
            "[a](javascript:x)",
            "<javascript:x>",
            "<!--",
            "```",
            "~~~",
            "`",
            "\n",
            "\n\n",
            "\t",
            "    ",
            "> ",
            "- ",
            "\\",
            "|",
            "|---|",
            "!",
            "[",
            "](",
            ")",
            "<",
            "<br>",
            "<\u001Bimg src=x>",
            "[a](java\u202Escript:x)",
            "&#x202E;",
            "\n```markdown\n",
            "\n```sh\n",
            "\n```\n",
            "|a|\n|-|\n|",
            "\\(",
            "\\)",
            "\\[ ",
            "\\]",
            "$",
            "$$",
            "x_1",
            "2*3",
            "*",
            "C:\\a\\.b",
            "\n- a\n  ```\n",
            "は**「",
            "」**で",
            "a ")
        .list()
        .ofMaxSize(14)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "31", tries = 3000)
  void embeddedTextNeverActsAndNeverSwallowsWhatFollows(
      @ForAll("hostile") String first, @ForAll("hostile") String second) {
    String page =
        Markdown.join(
            Markdown.block(first),
            "## Between",
            Markdown.quote(second),
            "Cell " + Markdown.inline(first),
            "## After");

    assertThat(HTML.render(Markdown.parse(page)))
        .doesNotContain("<script", "<img", "<!--", "href=\"java")
        .contains("<h2>Between</h2>", "<h2>After</h2>");
    assertThat(page).doesNotContain("\u001B", "\u202E");
  }

  @Property(seed = "32", tries = 3000)
  void repairingTwiceIsRepairingOnceAndLosesNoWord(@ForAll("hostile") String text) {
    String mended = Markdown.closed(text);

    assertThat(Markdown.closed(mended)).isEqualTo(mended);
    assertThat(words(mended)).isEqualTo(words(text));
  }

  private static String words(String text) {
    return text.replaceAll("markdown|math|latex|<br>|\\P{L}", "");
  }

  @Property(seed = "33", tries = 1000)
  void codeIsNeverRepaired(@ForAll("hostile") String code) {
    String text = "Run:\n\n" + Markdown.code(code, "sh") + "\n\nDone.";
    assertThat(Markdown.closed(text)).isEqualTo(text);
  }

  @Example
  void ordinaryMarkdownIsKeptToTheLetter() {
    String text =
        "Rename customer_ref if a < b & c; see [docs](https://example.org).\n\n```html\n<b>x</b>\n```\n\n| a | `List<T>` |\n|---|---|";
    assertThat(Markdown.block(text)).isEqualTo(text);
  }

  @Example
  void halfWrittenJsonReadsAsItsSentences() {
    assertThat(
            StreamingText.of(
                Steps.REVIEW,
                "{\"summary\":\"No.\",\"findings\":[{\"severity\":\"major\",\"text\":\"It lo\\"))
        .isEqualTo("No.\n\nIt lo");
  }
}
