package dev.consilium.panel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.testing.Act;
import dev.consilium.testing.Asked;
import dev.consilium.testing.Faults;
import dev.consilium.testing.Printed;
import dev.consilium.testing.Replies;
import dev.consilium.testing.WithProvider;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The user's own options: where they come from, their advocates and their ratings. */
class OptionsTest extends WithProvider {
  private Printed weigh(String... arguments) {
    return consult(
        ArrayUtils.addAll(arguments, "--option", "Rename in place", "--option", "Add a column"));
  }

  private static List<String> verdicts(JsonNode result, int option) {
    return result.path("options").path(option).findValuesAsText("verdict");
  }

  @Test
  void eachHasItsOwnAdvocateAndIsRatedByName() {
    provider.on("challenge", asked -> "I argue: " + asked.all("<option>(.*)</option>").getLast());
    provider.on(
        "rate",
        asked ->
            Replies.ratings(
                asked, asked.expert().startsWith("database") ? "OBJECT" : "CONCERNS", "APPROVE"));
    JsonNode result = weigh("--json").json();

    assertThat(result.path("options").findValuesAsText("name"))
        .containsExactly("Rename in place", "Add a column");
    assertThat(verdicts(result, 0)).containsExactly("CONCERNS", "OBJECT", "CONCERNS");
    assertThat(result.at("/options/0/approval").asDouble()).isCloseTo(1.4 / 3, within(1e-9));
    assertThat(result.path("approval").asDouble()).as("ratings are not votes").isEqualTo(1);
    assertThat(result.path("cases").findValuesAsText("expert")).hasSize(2).doesNotHaveDuplicates();
    assertThat(result.path("cases"))
        .allMatch(
            each -> each.path("text").asText().equals("I argue: " + each.path("option").asText()));
    assertThat(provider.asked("rate"))
        .hasSize(3)
        .allMatch(
            asked ->
                asked.task().contains("I argue: Rename in place")
                    && asked.task().contains("I argue: Add a column"));
    assertThat(provider.asked("draft").getFirst().task())
        .contains("Rename in place", "Add a column");
    assertThat(provider.asked("synthesis").getFirst().task()).contains("I argue: Add a column");

    String id = result.path("id").asText();
    assertThat(command("export", id, "--full").out())
        .containsSubsequence(
            "| Rename in place | Add a column |",
            "| Database | ✗ object | ✓ approve |",
            "**46%** | **100%**",
            "It earns object",
            "The best case for Rename in place");
    assertThat(command("export", id, "--format", "html", "--full").out())
        .containsSubsequence(
            "<th>Rename in place</th>", "class=\"object\"", "I argue: Add a column");
    assertThat(command("export", id, "--format", "adr").out())
        .containsSubsequence(
            "Considered Options",
            "**Rename in place**: 2 with concerns, 1 against",
            "**Add a column**: 3 in favour");
  }

  @Test
  void oneAloneStillLeavesACaseForAnotherCourse() {
    JsonNode result = consult("--option", "Merge it", "--json").json();

    assertThat(result.path("cases").findValuesAsText("option")).containsExactly("null", "Merge it");
    assertThat(verdicts(result, 0)).hasSize(3);
  }

  @ParameterizedTest
  @CsvSource({
    "Kafka or SQS for orders?,KAFKA,sqs,2",
    "用卡夫卡还是消息队列？,卡夫卡,消息队列,2",
    "Kafka or SQS for orders?,Kafka,Pulsar,0",
    "Kafka or SQS for orders?,Kafka,?,0"
  })
  void theQuestionNamesThemOnlyInItsOwnWords(
      String problem, String first, String second, int options) {
    provider.on(
        "frame",
        _ ->
            Replies.json(
                Replies.naming(
                    Replies.naming(Replies.frame(""), "A log", first), "A queue", second)));

    assertThat(command("-p", problem, "-e", "backend,database", "--json").json().path("options"))
        .hasSize(options);
    assertThat(provider.asked("rate")).hasSize(options);
  }

  @Test
  void theUsersOwnOutrankThoseOfTheQuestionAndSurviveALostFirstLook() {
    provider.on(
        "frame",
        _ ->
            Replies.json(
                Replies.naming(
                    Replies.naming(Replies.frame(""), "Migrate", "migration"), "Be safe", "safe")));
    assertThat(weigh("--json").json().path("options").findValuesAsText("name"))
        .containsExactly("Rename in place", "Add a column");

    provider.fails("frame", "overloaded");
    assertThat(verdicts(weigh("--json").json(), 1)).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"ratings\": {\"option_1\": {\"verdict\": \"Object.\"}}}",
        "{\"ratings\": {\"option_1\": \"OBJECT\", \"option_2\": \"APPROVE\"}}",
        "{\"ratings\": {\"option_1\": {\"verdict\": \"OBJECT\"}}} Or else: {\"ratings\": {\"option_1\": {\"verdict\": \"APPROVE\"}, \"option_2\": {\"verdict\": \"APPROVE\"}}}"
      })
  void anObjectionCountsHoweverItIsWritten(String reply) {
    // A second ask would get an approval.
    provider.times(1, asked -> asked.is("rate", "database"), _ -> Act.say(reply));

    assertThat(verdicts(weigh("-e", "backend,database", "--json").json(), 0))
        .containsExactly("APPROVE", "OBJECT");
  }

  @Test
  void aRatingThatSkipsAnOptionIsLostAndCanBeRetried() {
    provider.on(
        asked -> asked.is("rate", "database"),
        _ -> Act.say("{\"ratings\": {\"option_1\": {\"verdict\": \"APPROVE\"}}}"));
    Printed partial = weigh();
    assertThat(partial.status()).isEqualTo(3);
    assertThat(partial.err()).contains("| Database | abstained | abstained |");

    provider.forgetRules();
    provider.forgetRequests();
    assertThat(verdicts(command("resume", "--seat", "database", "--json").json(), 1)).hasSize(3);
    assertThat(provider.steps()).containsOnly("rate", "synthesis", "signoff", "notes");
  }

  @Test
  void theOptionOfADroppedSeatGetsAnotherAdvocate() {
    provider.on(asked -> asked.is("analysis", "backend"), _ -> Faults.ALL.get("overloaded"));

    assertThat(
            weigh("--option", "Do nothing", "--json")
                .json()
                .path("cases")
                .findValuesAsText("expert"))
        .hasSize(3)
        .doesNotContain("backend_expert");
  }

  @Test
  void aRetriedCaseIsReadByEveryRatingEvenIfItHasAnotherAdvocate() {
    Predicate<Asked> secondCase =
        asked ->
            asked.step().equals("challenge")
                && asked.all("<option>(.*)</option>").getLast().equals("Add a column");
    provider.on(secondCase, _ -> Faults.ALL.get("overloaded"));
    assertThat(weigh().status()).isEqualTo(3);
    String advocate =
        provider.asked("challenge").stream().filter(secondCase).findFirst().orElseThrow().expert();
    command("resume", "--add-expert", "security");
    provider.forgetRules();
    provider.forgetRequests();

    assertThat(command("resume", "--seat", advocate).status()).isZero();
    assertThat(provider.asked("challenge"))
        .singleElement()
        .extracting(Asked::expert)
        .isNotEqualTo(advocate);
    assertThat(provider.asked("rate")).hasSize(4);
  }

  @Test
  void eachRoundRatesThemAgainAndAnObjectionOutlivesALostRating() {
    provider.on("vote", asked -> Replies.vote(asked, "CONCERNS", "Hm."));
    provider.on(asked -> asked.is("rate", "database"), _ -> Faults.ALL.get("overloaded"));
    provider.times(
        1,
        asked -> asked.is("rate", "database"),
        asked -> Act.say(Replies.ratings(asked, "OBJECT")));
    JsonNode result = weigh("-i", "2", "--json").json();

    assertThat(verdicts(result, 0)).containsExactly("APPROVE", "OBJECT", "APPROVE");
    assertThat(provider.asked()).filteredOn(asked -> asked.is("rate", "backend")).hasSize(2);
    assertThat(provider.asked("challenge")).hasSize(2);
  }

  @Test
  void theyAreEstimatedMaskedAndRefusedWhenBad() {
    assertThat(consult("--option", " ").status()).isEqualTo(2);
    assertThat(consult("--option", "x".repeat(201)).status()).isEqualTo(2);
    assertThat(
            consult(IntStream.range(0, 7).mapToObj(i -> "--option=" + i).toArray(String[]::new))
                .err())
        .contains("at most 6");
    int estimated = weigh("--dry-run", "--json").json().at("/least/calls").asInt();
    assertThat(provider.asked()).isEmpty();

    consult(
        "--option", "Use postgres://app:hunter22@db/x", "--option", "Wait", "--option", " Wait");
    assertThat(provider.asked())
        .hasSize(estimated)
        .noneMatch(asked -> asked.prompt().contains("hunter22"));
  }
}
