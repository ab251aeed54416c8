package dev.consilium.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.consilium.panel.steps.Steps;
import dev.consilium.support.Markdown;
import java.time.Duration;
import java.util.Collections;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What models write and Markdown would garble, as a parser with none of our additions reads it. */
class RepairTest {
  private static final Parser STOCK = Parser.builder().extensions(Markdown.EXTENSIONS).build();
  private static final HtmlRenderer HTML =
      HtmlRenderer.builder().extensions(Markdown.EXTENSIONS).build();
  private static final String HEAD = "| Test | Cost |\n|---|---|\n";

  private static String shown(String reply) {
    String mended = Markdown.closed(reply);
    assertThat(Markdown.closed(mended)).isEqualTo(mended);
    return HTML.render(STOCK.parse(Markdown.block(reply))).replace("\u200B", "");
  }

  @Test
  void headingsAreDemotedInPlaceThoughOneIsQuoted() {
    assertThat(Markdown.demoted("> # Plan\n\nShip it.\n\n# Risks", 3))
        .isEqualTo("> ### Plan\n\nShip it.\n\n### Risks");
  }

  @Test
  void noCellIsDropped() {
    assertThat(shown(HEAD + "| `x || y` | low |\n| ``a|`b`` | \\(P(A|B)\\) |\n| $|x|$ | high |"))
        .containsSubsequence(
            "<td><code>x || y</code></td>",
            "<td>low</td>",
            "<code>a|`b</code>",
            "<code>\\(P(A|B)\\)</code>",
            "<code>|x|</code>",
            "<td>high</td>");
    assertThat(shown(HEAD + "| one | two | three | four |")).contains("two | three | four</td>");
    assertThat(shown("So:\nThus:\n| `a|b` | Cost |\n|---|---|\n| x | y |"))
        .contains("<th><code>a|b</code></th>", "<td>y</td>");
    assertThat(shown("| A | B | C |\n|---|---|\n| x | y | z |")).contains("<td>z</td>");
    assertThat(shown("A | B\n---|---|---\nx | y | z")).contains("<td>z</td>");
    assertThat(shown("> - A | B\n>   ---|---\n>   `ls | wc` | z"))
        .contains("<code>ls | wc</code>", "<td>z</td>");
  }

  @Test
  void escapedBarsHideNoTag() {
    assertThat(shown(HEAD + "| `||||||||||||` \\|\\|\\|\\| <b> ![a](x) `<i>` | z |"))
        .contains("&lt;b&gt; ![a](x) <code>&lt;i&gt;</code>", "<td>z</td>");
  }

  @Test
  void aBreakIsABreakAndNoOtherTagIsATag() {
    assertThat(shown(HEAD + "| a<br>b<BR />c | `<br>` <br onclick=x> |\n\n<br>\n**Then** this"))
        .contains("a<br>b<BR />c", "<code>&lt;br&gt;</code> &lt;br onclick=x&gt;")
        .contains("<p><strong>Then</strong> this</p>");
    assertThat(shown("<details>\nUse `List<T>` and \\(a_1\\)."))
        .contains("&lt;details&gt;", "<code>List&lt;T&gt;</code>", "\\(a_1\\)");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"请**“先备份”**再迁移", "**注意：**不要删除", "이것은 **중요(필수)**입니다", "値は**`id`**です", "約**50%**の"})
  void boldNeedsNoSpacesInScriptsThatHaveNone(String line) {
    assertThat(shown(line)).contains("<strong>").doesNotContain("*");
    assertThat(HTML.render(Markdown.parse(Markdown.block(line)))).isEqualTo(shown(line));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\\(\\rho = \\lambda / \\mu\\)",
        "\\(a*b*c\\)",
        "\\[ \\{x\\}_{i} \\, y_{j} \\]",
        "$$\\sum_{i} a_{i} \\\\ b*c*d$$",
        "$p_{99} \\% q_{50}$",
        "$2*x*y$",
        "\\(a\\) \\(b\\)"
      })
  void aFormulaReadsAsItWasWritten(String formula) {
    assertThat(shown("At $5, " + formula + " holds.").replaceAll("</?(code|p)>", ""))
        .isEqualTo("At $5, " + formula + " holds.\n");
  }

  @Test
  void aFormulaOnItsOwnLinesIsNeitherHeadingNorList() {
    assertThat(shown("So:\n$$\na \\\\\n=\n- b\n$$\nDone."))
        .contains("$$\na \\\\\n=\n- b\n$$\n</code>", "<p>Done.</p>");
    assertThat(shown("1. Wait:\n   \\[\n   W_q\n   + \\{1\\}\n   \\]\n2. Next"))
        .contains("\\[\nW_q\n+ \\{1\\}\n\\]\n</code>", "<li>Next</li>");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "```md\n# Notes\n```sh\nmake\n```\nmore\n```",
        "```markdown\nRun:\n```\nmake\n```\nmore\n```",
        "```markdown\n# Notes\n```\nmake\n```\n```",
        "~~~text\n~~~sh\nmake\n~~~\n~~~sh\nmake test\n~~~\n~~~",
        "```python\nhelp = '''\n```sh\nmake\n```\n'''\n```"
      })
  void aNestedFenceSwallowsNothing(String block) {
    String inside = block.substring(block.indexOf('\n') + 1, block.length() - 3);
    assertThat(shown("Save it.\n\n" + block + "\n\n## After\n\n```sql\nselect 1\n```\n\n" + block))
        .containsSubsequence(">" + inside + "</code>", "<h2>After</h2>", "language-sql", inside);
    assertThat(shown("- Save it.\n\n" + block.indent(2) + "- After"))
        .containsSubsequence(">" + inside + "</code>", "<p>After</p>");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1. Step\n   ```sql\n   a\n     b\n```\n",
        "1. Step\n   ```\n   a\n     b\n```\n",
        "1. Step\n\n    ~~~sql\n    a\n      b\n  ~~~\n\n",
        "1.\tStep\n\t```sql\n\ta\n\t  b\n```\n",
        "1. Step\r\n   ```sql\r\n   a\r\n     b\r\n```\r\n",
        "1. Step\n   ```sql\na\n  b\n```\n",
        "1. Step\n   ```sql\na\n  b\n   ```\n",
        "1. ```sql\n   a\n     b\n```\n",
        "1. Step\n    - Part\n      ```sql\n      a\n        b\n```\n"
      })
  void aFenceThatLeavesItsListItemSwallowsNothing(String step) {
    assertThat(shown(step.repeat(20) + "1. Last\n\n## After\n\n```\nmake\n```\n\nDone."))
        .containsOnlyOnce("<ol>")
        .containsSubsequence(Collections.nCopies(20, ">a\n  b\n</code>"))
        .containsSubsequence("Last", "</ol>", "<h2>After</h2>", ">make\n</code>", "<p>Done.</p>");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2*3*4",
        "2*3 or 4*5",
        "rows*width*1.2",
        "(a+b)*(c+d)*(e+f)",
        "x**2 + y**2",
        "count(*) or count(*)",
        "C:\\Users\\me\\.ssh",
        "C:\\.cache",
        "C:\\Users\\<name>\\.ssh\\",
        "C:\\Users\\Jo Doe\\_vimrc",
        "C:\\Program Files (x86)\\App\\*.log",
        "D:\\$Recycle.Bin",
        "%USERPROFILE%\\.m2",
        "..\\..\\build",
        "app\\src\\__init__.py",
        "\\\\server\\share"
      })
  void productsAndWindowsPathsReadAsTheyWereWritten(String written) {
    String escaped = written.replace("<", "&lt;").replace(">", "&gt;");
    String reply = "Take %1$s, *the %1$s one* or **%1$s now**.\n\n" + HEAD + "| %1$s | low |";
    assertThat(shown(reply.formatted(written)).replaceAll("</?code>", ""))
        .contains(
            "Take %1$s, <em>the %1$s one</em> or <strong>%1$s now</strong>.".formatted(escaped),
            "<td>" + escaped + "</td>");
  }

  @ParameterizedTest
  @ValueSource(strings = {"```markdown", "```MD", "````markdown", "~~~md", "```"})
  void aWrappedAnswerIsUnwrappedFromItsFirstSentenceOn(String fence) {
    String answer =
        "## Plan\n\nShip it.\n\n```sql\nselect 1\n```\n\nThen:\n```\nmake\n```\n\nDone.";
    String reply = fence + "\n" + answer + "\n" + fence.replaceAll("\\w", "") + "\n";
    assertThat(Markdown.closed(reply)).isEqualTo(answer);
    assertThat(Markdown.block(reply.replace("\n", "\r\n"))).isEqualTo(answer);
    for (int end = reply.indexOf("it.") + 3; end < reply.length(); end++) {
      assertThat(StreamingText.of(Steps.ANALYSIS, reply.substring(0, end))).startsWith("## Plan");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "It costs $5 *per seat* or **$10**/**$20**, $1_000 at most (in US$), rated **$$** to **$$$**.",
        "From $5-$10, or **5$** and **9$**; set $HOME_DIR and *then* $PATH_TO/$X.",
        "See \\[1\\], \\[F3\\], C:\\\\(x86\\\\) and [this](https://example.org/$a_b$).",
        "`\\(x\\)` and `は**「a」**で`, f(**kwargs), 面积*(1+x)*系数, 「**重要**」です",
        "| ` | tick | ` |\n|---|---|---|\n| `a \\| b` | $5 | *x*$ |\n| short |",
        "The *n*th of 2 * 3, **5**x, *a*(b), `2*3*4`, 2\\*3\\*4, <https://example.org/a*b*c>.",
        "Just 2*3 in C:\\Users\\me, C:\\\\Users\\\\me\\\\.ssh, `C:\\a\\.b`, snake\\_case\\_name, 1\\.",
        "1. Step\n   ```sh\n   make\n   ```\n```\nmake test\n```",
        "- Step\n   ```sh\n   make\n  ```\n\nThen:\n\n  ```sh\nmake\n```",
        "1. Step\n   ```sh\n   make\n2. Next\n\n```\nmake test\n```",
        "So:\n\n````md\n1. Step\n   ```sh\n   make\n```\n````",
        "```python\n## Setup\n\nprint(1)\n```",
        "```\n# install\n## all of it\nmake install\n```",
        "```markdown\n# Template\n```\n\nFill it in.\n\n```\nmake\n```",
        "Open with:\n\n```text\n```sh\n```\n\nThen:\n\n```\nmake\n```",
        "So:\n\n````md\n```sh\n| a |\n|---|\n| b | c |\n$$\nx\n$$\n```\n````",
        "So:\n\n    ```md\n    ```sh\n    \\(x\\)\n    ```\n    ```"
      })
  void soundMarkdownIsLeftAlone(String text) {
    assertThat(Markdown.block(text)).isEqualTo(text);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\\( ",
        "\\[a ",
        "$a_ ",
        "$$\n",
        "は**「",
        "`|",
        "2*",
        "a\\.",
        "a\\b c ",
        "a.",
        "<http://",
        "\n- a\n  ```\n  b\n```",
        "```a\n```b\n```\n",
        "|a|\n|-|\n",
        " ",
        "> "
      })
  void longAndOddTextTakesNoTime(String piece) {
    String text = HEAD + piece.repeat(70_000 / piece.length()) + "\\(x\\) $$";
    assertThat(assertTimeoutPreemptively(Duration.ofSeconds(10), () -> Markdown.closed(text)))
        .startsWith(HEAD);
  }

  @Test
  void codeUnderADetailsTagIsLeftAsWritten() {
    assertThat(
            Markdown.block(
                "<details><summary>Code</summary>\n```java\nList<String> ids;\n```\n</details>"))
        .contains("\\<details>", "\nList<String> ids;\n", "\\</details>");
  }
}
