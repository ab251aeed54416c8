package dev.consilium.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.support.Markdown;
import dev.consilium.testing.Replies;
import dev.consilium.testing.Samples;
import dev.consilium.testing.WithProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.commonmark.renderer.html.HtmlRenderer;
import org.junit.jupiter.api.Test;

class ExportTest extends WithProvider {
  private static final String HOSTILE =
      "a | b <script>alert(1)</script> ![x](http://h/p.png) [y](javascript:z)\n```\nnever closed";

  @Test
  void aReportHasEverythingAndNeverOverwrites() throws IOException {
    String image = Samples.png(files.resolve("d.png")).toString();
    consult("--markdown-filename", "decision.md", "-a", image);
    String id =
        consult("--markdown-filename", "decision", "-a", image, "--json")
            .json()
            .path("id")
            .asText();

    assertThat(home.resolve("outputs/decision-2.md")).exists();
    assertThat(home.resolve("outputs/decision.md"))
        .content()
        .containsSubsequence(
            "## Problem",
            "d.png",
            "## Consensus",
            "Ship it",
            "| Backend | · | ✓ approve",
            "```mermaid",
            "A -->|minor| B",
            "| F1 |",
            "accepted, settled",
            "claude-sonnet-5-6")
        .doesNotContain("Backend's analysis");
    assertThat(command("export", id, "--full").out()).contains("Backend's analysis", "voice");
    command("export", id, "--images", "-o", files.resolve("out.md").toString());
    assertThat(
            files.resolve(
                StringUtils.substringBetween(
                    Files.readString(files.resolve("out.md")), "](<", ">)")))
        .isNotEmptyFile();
    assertThat(consult("--markdown-filename", "../escape").status()).isEqualTo(2);
    assertThat(command("export", "run-unknown").status()).isEqualTo(2);
  }

  @Test
  void hostileTextStaysTextInBothForms() {
    provider.on("analysis", _ -> HOSTILE);
    provider.on("synthesis", _ -> HOSTILE);
    provider.on("review", _ -> Replies.review("blocking", HOSTILE));
    provider.on("vote", asked -> Replies.vote(asked, "OBJECT", "\"><img src=x> " + HOSTILE));
    command("-p", HOSTILE, "--memory-session", "s");
    consult("--memory-session", "s");

    String asGitHubWould =
        HtmlRenderer.builder()
            .extensions(Markdown.EXTENSIONS)
            .build()
            .render(Markdown.parse(command("export", "s", "--full").out()));
    for (String page :
        List.of(asGitHubWould, command("export", "s", "--format", "html", "--full").out())) {
      assertThat(page)
          .doesNotContain("<script", "<img", "href=\"javascript")
          .contains("&lt;script&gt;");
      assertThat(StringUtils.countMatches(page, "<h2>Models and cost</h2>")).isEqualTo(2);
      assertThat(StringUtils.substringBetween(page, "<td>F1</td>", "</tr>"))
          .contains("a | b", "settled");
    }
    assertThat(command("export", "s", "--format", "json").json().path("runs")).hasSize(2);
  }
}
