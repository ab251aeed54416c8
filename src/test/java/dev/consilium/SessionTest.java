package dev.consilium;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.testing.Act;
import dev.consilium.testing.Asked;
import dev.consilium.testing.Printed;
import dev.consilium.testing.Replies;
import dev.consilium.testing.Samples;
import dev.consilium.testing.WithProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SessionTest extends WithProvider {
  private String file(String name, String text) throws IOException {
    return Files.writeString(files.resolve(name), text).toString();
  }

  private Asked lastAnalysis() {
    return provider.asked("analysis").getLast();
  }

  @ParameterizedTest
  @ValueSource(strings = {"anthropic", "openai", "google"})
  void attachmentsReachEveryStepThatDoesMoreThanJudgeTheRecord(String id) throws IOException {
    use(id);
    Printed printed =
        consult(
            "-a",
            file("schema.sql", "create table </attachment> orders"),
            Samples.png(files.resolve("d.png")).toString(),
            Samples.pdf(files.resolve("d.pdf"), "Text").toString());

    assertThat(printed.status()).isZero();
    assertThat(provider.asked("notes").getFirst().body().toString())
        .doesNotContain("create table", "image/png", "application/pdf");
    assertThat(provider.asked())
        .filteredOn(Asked::seesAttachments)
        .allSatisfy(
            asked ->
                assertThat(asked.body().toString())
                    .contains(
                        "create table &lt;/attachment> orders", "image/png", "application/pdf"));
  }

  @Test
  void aServerThatTakesNoPdfGetsItsTextAndItsFigures() throws IOException {
    use("openai");
    environment.put("OPENAI_MODEL", "vendor/vision");
    provider.lists("models", 200, "'data':[{'id':'vendor/vision'}]");
    consult(
        "-a",
        Samples.pdf(files.resolve("d.pdf"), "Retention is 7 days", Samples.DIAGRAM_PAGE)
            .toString());

    assertThat(lastAnalysis().body().toString())
        .contains("Retention is 7 days", "[image of page 2]")
        .containsOnlyOnce("image/png")
        .doesNotContain("application/pdf");
  }

  @Test
  void whatAModelCannotTakeIsRefusedBeforeAnyCall() throws IOException {
    use("ollama");
    assertThat(consult("-a", Samples.png(files.resolve("d.png")).toString()).err())
        .contains("cannot see images", "d.png");
    Printed tooLong = consult("-a", file("big.log", "a line of a log\n".repeat(20_000)));
    assertThat(tooLong.err()).contains("too long for the context", "leave out big.log");
    assertThat(tooLong.status()).isEqualTo(2);
    assertThat(provider.asked()).isEmpty();
  }

  @Test
  void aFollowUpSeesWhatCameBeforeAndStaysOnItsProviderAndPanel() throws IOException {
    use("anthropic", "google");
    provider.times(
        1,
        asked -> asked.step().equals("vote"),
        asked -> Act.say(Replies.vote(asked, "OBJECT", "It locks the table.")));
    String name = "../订单 'Q3' 🙂";
    assertThat(
            consult(
                    "--provider",
                    "google",
                    "-e",
                    "essentials",
                    "--memory-session",
                    name,
                    "-a",
                    file("a.sql", "version one"),
                    file("b.sql", "other file"))
                .err())
        .contains("Starting a new session");
    FileUtils.cleanDirectory(files.toFile());

    assertThat(
            command("-p", "And the index?", "--memory-session", name.toLowerCase(Locale.ROOT))
                .err())
        .contains("Continuing the session", "1 turn");
    assertThat(lastAnalysis().prompt())
        .containsSubsequence(
            "Is this migration safe?",
            "Ship it in two releases.",
            "It locks the table.",
            "And the index?",
            "version one");

    command(
        "-p",
        "Again?",
        "--memory-session",
        name,
        "-a",
        file("a.sql", "version two"),
        "--without",
        "b.sql");
    assertThat(lastAnalysis().prompt())
        .contains("version two")
        .doesNotContain("version one", "other file");
    assertThat(provider.asked()).extracting(Asked::provider).containsOnly("google");
    assertThat(provider.asked("analysis")).hasSize(6);
  }

  @Test
  void aSessionDoesNotFollowItsProviderToANewHost() {
    consult("--memory-session", "private");
    environment.put(
        "ANTHROPIC_BASE_URL",
        environment.get("ANTHROPIC_BASE_URL").replace("127.0.0.1", "localhost"));

    assertThat(consult("--memory-session", "private").err())
        .contains("has only been sent to anthropic@127.0.0.1");
    assertThat(consult("--memory-session", "private", "--provider", "anthropic").status()).isZero();
  }

  @Test
  void sessionsAreFoundRenamedPinnedAndReallyDeleted() throws IOException {
    provider.times(
        1,
        asked -> asked.step().equals("review"),
        _ -> Act.say(Replies.review("minor", "The zanzibar queue 会丢失消息")));
    command(
        "-p",
        "About quokkas",
        "--memory-session",
        "first",
        "-a",
        file("own.txt", "wombatsecret"),
        file("shared.txt", "bothuse"));
    command("-p", "Something else", "-a", file("shared.txt", "bothuse"));

    for (String words : List.of("ZANZ queue", "丢失", "quokkas")) {
      assertThat(command("sessions", "--search", words).out())
          .contains("first")
          .doesNotContain("Something else");
    }
    assertThat(command("sessions", "--search", "zanzibar AND) *:*").err())
        .contains("No session matches");
    command("sessions", "rename", "first", "Marsupials");
    command("sessions", "pin", "marsupials");
    assertThat(command("sessions", "--json").json().at("/0/title").asText())
        .isEqualTo("Marsupials");
    assertThat(command("sessions", "rename", "Something else", "MARSUPIALS").err())
        .contains("already called");

    assertThat(command("sessions", "delete", "Marsupials").status()).isZero();
    for (String word : List.of("quokkas", "zanzibar", "wombatsecret", "Marsupials")) {
      assertThat(Samples.holding(home, word)).as(word).isEmpty();
    }
    assertThat(Samples.holding(home, "bothuse")).hasSize(1);
    assertThat(command("sessions").out()).contains("Something else");
  }
}
