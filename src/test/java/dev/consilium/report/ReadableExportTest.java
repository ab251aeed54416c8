package dev.consilium.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.Consilium;
import dev.consilium.support.Json;
import dev.consilium.testing.Act;
import dev.consilium.testing.Replies;
import dev.consilium.testing.UntidyReply;
import dev.consilium.testing.WithProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.StringEscapeUtils;
import org.junit.jupiter.api.Test;

class ReadableExportTest extends WithProvider {
  private static final String CONTROLS = "[\\e\\a\\u009B\\u202A-\\u202E\\u2066-\\u2069]";
  private static final String SPELLING = "می\u200Cخواهم שלום\u200F 👩\u200D💻";
  private static final String TRICK =
      "Pay\u001B[2J\u0007 \u202Eback\u202C \u009B\u2066now &#x202E;&#27; <\u001Bimg src=x> "
          + SPELLING;

  @Test
  void anUntidyAnswerWrappedInAFenceIsReadableInEveryForm() {
    provider.on("synthesis", UntidyReply::wrappedPart);
    JsonNode result = consult("--json").json();
    String id = result.path("id").asText();

    assertThat(result.path("answer").asText()).startsWith("## Recommendation");
    assertThat(command("export", id, "--format", "html").out())
        .containsSubsequence(
            ">Recommendation</h2>",
            "\\( L = \\lambda W \\)",
            "<strong>“先备份”</strong>",
            "drain<br />\nswap",
            "<code>up || down</code>",
            "<td>kept | and this</td>",
            "```sh\nmake deploy\n```\n</code>",
            ">Next steps</h2>",
            ">Where the experts converge</h2>");
    assertThat(command("export", id, "--format", "adr").out())
        .containsSubsequence("`up \\|\\| down`", "````markdown", "### Next steps", "1. Measure")
        .doesNotContain("Missing");
  }

  @Test
  void aSectionThatIsOneBlockOfMarkdownStaysCodeInTheRecord() {
    String template = "```markdown\n# Ticket\n```";
    provider.on("synthesis", _ -> "## Recommendation\n\nFile it.\n\n## Next steps\n\n" + template);
    String id = consult("--json").json().path("id").asText();
    assertThat(command("export", id, "--format", "adr").out()).contains(template);
  }

  @Test
  void noFileOrNameHoldsAControlAndJsonKeepsThemAsEscapes() throws IOException {
    provider.on(
        _ -> true, asked -> Act.say(TRICK + "\n\n```\n" + TRICK.replace("&", "") + "\n```"));
    for (String step : List.of("meta", "amendment", "resolution")) {
      provider.on(step, Replies::usual);
    }
    provider.on(
        "frame",
        _ ->
            Replies.json(
                Replies.asking(Replies.frame(TRICK), TRICK, TRICK)
                    .put("missing_expert", "ml_expert")
                    .put("why_missing", TRICK)));
    provider.on(
        "rate",
        asked ->
            Replies.ratings(asked, "OBJECT")
                .replace("stated load", StringEscapeUtils.escapeJson(TRICK)));
    provider.on(
        "notes",
        asked -> Replies.json(Replies.notes(asked).put("summary", TRICK).put("caveats", TRICK)));
    provider.on("signoff", asked -> Replies.vote(asked, "OBJECT", TRICK));
    provider.on("review", _ -> Replies.review("blocking", TRICK));
    provider.on("vote", asked -> Replies.vote(asked, "OBJECT", TRICK));
    String run =
        command("-p", TRICK, "--option", TRICK, "--markdown-filename", "a\u202Eb", "--json")
            .json()
            .path("id")
            .asText();
    String room =
        command("ask", "@database_expert " + TRICK, "--json").json().path("transcript_id").asText();

    assertThat(home.resolve("outputs/ab.md")).content().doesNotContainPattern(CONTROLS);
    try (Consilium consilium = Consilium.open(environment)) {
      assertThat(AnswerText.of(consilium.run(run)))
          .doesNotContainPattern(CONTROLS + "|[^\\\\]&#x202E");
      for (Format format : Format.values()) {
        for (String id :
            format == Format.ADR || format == Format.BRIEF ? List.of(run) : List.of(run, room)) {
          Path file = consilium.report(id).full(true).saveIn(files, null, format);
          String text = Files.readString(file);
          assertThat(file + text).doesNotContainPattern(CONTROLS).contains(SPELLING);
          if (format == Format.JSON) {
            assertThat(Json.read(text, JsonNode.class).findValuesAsText("text"))
                .anyMatch(said -> said.contains(TRICK));
          } else if (format == Format.HTML) {
            assertThat(text).doesNotContain("<img");
          }
        }
      }
    }
  }
}
