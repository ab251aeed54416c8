package dev.consilium.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.support.Markdown;
import dev.consilium.testing.Replies;
import dev.consilium.testing.Samples;
import dev.consilium.testing.WithProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Matcher;
import org.apache.commons.lang3.StringEscapeUtils;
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
            "## " + Replies.DECISION,
            "Consensus",
            "Ship it",
            "| Backend | · | ✓ approve",
            "```mermaid",
            "A -->|settled| B",
            "| F1, F2",
            "accepted, settled",
            "33 calls")
        .doesNotContain("Backend's analysis");
    assertThat(command("export", id, "--full").out())
        .contains("Backend's analysis", "voice", "| F1 |", "claude-sonnet-5-6");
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
    provider.on("draft", _ -> "First " + HOSTILE);
    provider.on("challenge", _ -> HOSTILE);
    provider.on("synthesis", _ -> HOSTILE);
    provider.on(
        "frame",
        _ ->
            Replies.json(
                Replies.asking(Replies.frame(HOSTILE), HOSTILE, HOSTILE)
                    .put("missing_expert", "ml_expert")
                    .put("why_missing", HOSTILE)));
    provider.on(
        "rate",
        asked ->
            Replies.ratings(asked, "OBJECT")
                .replace("stated load", StringEscapeUtils.escapeJson("\">" + HOSTILE)));
    provider.on(
        "notes",
        asked ->
            Replies.json(Replies.notes(asked))
                .replaceAll(
                    "migration|undone|caution|downtime",
                    Matcher.quoteReplacement(StringEscapeUtils.escapeJson(HOSTILE))));
    provider.on("signoff", asked -> Replies.vote(asked, "CONCERNS", "\"><img src=x> " + HOSTILE));
    provider.on("review", _ -> Replies.review("blocking", HOSTILE));
    provider.on("vote", asked -> Replies.vote(asked, "OBJECT", "\"><img src=x> " + HOSTILE));
    command("-p", HOSTILE, "--option", HOSTILE, "--memory-session", "s");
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
      assertThat(StringUtils.countMatches(page, ">Models and cost</h2>")).isEqualTo(2);
      assertThat(StringUtils.substringsBetween(page, "<td>blocking</td>", "</tr>"))
          .anySatisfy(row -> assertThat(row).contains("a | b"))
          .allSatisfy(row -> assertThat(row).contains("<td><strong>"));
    }
    assertThat(command("export", "s", "--format", "json").json().path("runs")).hasSize(2);
  }
}
