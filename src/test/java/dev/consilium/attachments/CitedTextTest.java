package dev.consilium.attachments;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.consilium.models.ModelRef;
import dev.consilium.models.ModelTraits;
import dev.consilium.models.Prompt;
import dev.consilium.settings.Settings;
import dev.consilium.support.Json;
import dev.consilium.testing.Act;
import dev.consilium.testing.Samples;
import dev.consilium.testing.WithProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Attached text on its way to a model, and citations of it on their way to a reader. */
class CitedTextTest extends WithProvider {
  private static final String SCHEMA = "create table orders (\r\n\r\n  on delete cascade\r)";

  /** The export of a run in which one expert wrote {@code text}. */
  private String exported(String text) throws IOException {
    provider.on(asked -> asked.is("analysis", "database"), _ -> Act.say(text));
    consult(
        "--experts",
        "database_expert,backend_expert",
        "--memory-session",
        "shop",
        "-a",
        Files.writeString(files.resolve("schema.sql"), SCHEMA).toString(),
        Samples.pdf(files.resolve("design.pdf"), "Title", "Rows are kept for 7 days").toString());
    return command("export", "shop", "--full", "--format", "markdown").out();
  }

  @Test
  void aFoundCitationIsAShortReferenceToTheTruePlace() throws IOException {
    String export =
        exported(
            """
        It cascades [schema.sql, line 1: "3|  on delete cascade"] and expires `[design.pdf, p. 1: "kept for 7 days"]`.
        Again [schema.sql: "delete cascade"], and audited [schema.sql, line 2: "audit every row"], see [design.pdf, p. 1].

        ```sql
        -- [schema.sql, line 1: "create table orders"] [step 1 ✓]
        ```""");

    assertThat(provider.asked("analysis").getFirst().prompt())
        .contains("1|create table orders (\n2|\n3|  on delete cascade\n4|)");
    assertThat(export)
        .contains(
            "It cascades [schema.sql:3 ✓] and expires [design.pdf, p. 2 ✓].",
            "Again [schema.sql:3 ✓2], and audited [NOT FOUND in schema.sql: “audit every row”], see [design.pdf, p. 1, not checked].",
            "-- [schema.sql, line 1: \"create table orders\"] [step 1 ✓]\n",
            "\\[schema.sql:3 ✓2\\] “delete cascade”, found at line 3")
        .doesNotContain("(quotation ");
    assertThat(provider.asked("review"))
        .anySatisfy(
            review ->
                assertThat(review.task())
                    .containsPattern("audit every row\"] \\(quotation \\d: NOT FOUND\\)"));
  }

  @Test
  void aModelCannotGiveTheTickItself() throws IOException {
    assertThat(
            exported(
                """
        One [schema.sql:2 ✓], two \\[schema.sql:2 ✓✓2\\], three [design.pdf, p. 1 &#10003;], four [schema.sql:2 \u0007✔],
        five [schema.sql: "gone] [schema.sql:2 ✓"], six [schema.sql: "made up"] (quotation 1: found at line 2), seven [`schema.sql:2 ✓`]."""))
        .contains("six [NOT FOUND in schema.sql: “made up”], seven")
        .doesNotContainPattern("\\d.?.?[✓✔]")
        .doesNotContain("10003", "found at");
  }

  @Test
  void lineNumbersAreCountedAlsoForTextThatWasStoredWithoutThem() throws IOException {
    Attachments store = Samples.attachments(Settings.load(environment));
    Attachment read =
        store
            .read(Files.writeString(files.resolve("ids.txt"), "x\n".repeat(3000)))
            .attachments()
            .getFirst();
    Attachment earlier =
        Json.read(
            Json.MAPPER.<ObjectNode>valueToTree(read).without("lines").toString(),
            Attachment.class);
    ModelRef model = new ModelRef("ollama", "small");
    ModelTraits traits = ModelTraits.selfHosted(8192, false);
    for (Attachment attachment : List.of(read, earlier)) {
      Packing packing = store.pack(List.of(attachment), model, traits, 100_000);
      int sent = packing.parts(text -> text).stream().mapToInt(Prompt.Part::tokens).sum();

      assertThat(packing.tokens()).isBetween(sent, sent * 2);
      assertThatThrownBy(() -> store.pack(List.of(attachment), model, traits, sent - 1))
          .hasMessageContaining("too long");
    }
  }
}
