package dev.consilium.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.support.Json;
import dev.consilium.testing.Act;
import dev.consilium.testing.Asked;
import dev.consilium.testing.Faults;
import dev.consilium.testing.Printed;
import dev.consilium.testing.Replies;
import dev.consilium.testing.WithProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code consult evaluate}, by a judge and by counting flaws. */
class EvaluateCommandTest extends WithProvider {
  private String cases;

  @BeforeEach
  void writeCases() throws IOException {
    cases =
        Files.writeString(
                files.resolve("cases.jsonl"),
                "{\"id\": \"one\", \"problem\": \"Safe?\"}\n{\"id\": \"two\", \"problem\": \"Fast?\"}")
            .toString();
    provider.on("single", _ -> "Just do it.");
    provider.on("self_edit", _ -> "Do it with more care.");
  }

  private Printed judge(String... arguments) {
    return command(
        ArrayUtils.addAll(
            new String[] {"evaluate", cases, "--judge", "-e", "backend,database"}, arguments));
  }

  private static String shownFirst(Asked asked) {
    return StringUtils.substringBetween(asked.task(), "<answer name=\"X\">", "</answer>");
  }

  @Test
  void theAnswerAndItsDissentMeetEachRivalInBothOrders() {
    provider.on(
        asked -> asked.is("signoff", "database"),
        asked -> Act.say(Replies.vote(asked, "OBJECT", "It locks the table.")));
    // It prefers the panel to the plain call, and the self-edited call to the panel.
    provider.on(
        "judge",
        asked ->
            Replies.json(
                Replies.reply("It is safer.")
                    .put(
                        "choice",
                        shownFirst(asked)
                                .contains(
                                    asked.task().contains("more care")
                                        ? "more care"
                                        : "two releases")
                            ? "X"
                            : "Y")));
    Printed printed = judge("--at-once", "2");

    assertThat(printed.status()).isZero();
    assertThat(printed.out())
        .containsSubsequence(
            "| one | run-",
            "| 2 of 2 | 0 of 2 |",
            "| 3 | 5 |",
            "| two | run-",
            "| all |  | 4 of 4 (100%) | 0 of 4 (0%) |",
            "| 6 | 10 |",
            "times the self-edited");
    assertThat(provider.asked("judge"))
        .hasSize(8)
        .allMatch(asked -> asked.task().contains("It locks the table."))
        .allSatisfy(asked -> assertThat(asked.task()).doesNotContain("Consensus", Replies.DECISION))
        .filteredOn(asked -> shownFirst(asked).contains("two releases"))
        .hasSize(4);
    assertThat(provider.asked("self_edit"))
        .hasSize(2)
        .allMatch(asked -> asked.quoted("draft").equals("Just do it."));
    assertThat(provider.asked())
        .filteredOn(asked -> asked.step().matches("single|self_edit"))
        .allSatisfy(asked -> assertThat(asked.prompt()).doesNotContain("panel", "Ship it"))
        .extracting(Asked::model)
        .containsOnly(provider.asked("synthesis").getFirst().model());
    assertThat(
            command("export", "run-" + StringUtils.substringBetween(printed.out(), "| run-", " "))
                .out())
        .containsSubsequence("**Won**", "Just do it.", "**Lost**", "Do it with more care.");
  }

  @Test
  void aJudgeThatAlwaysTakesTheFirstGivesAnEvenScore() {
    assertThat(judge().out()).contains("| 2 of 4 (50%) | 2 of 4 (50%) |");
  }

  @ParameterizedTest
  @CsvSource({
    "single,overloaded,| 0 of 0 | 0 of 0 |",
    "self_edit,overloaded,(50%) | 0 of 0 |",
    "judge,garbage,| 0 of 0 | 0 of 0 |"
  })
  void whatIsLostIsNoWinAndLeavesTheRunWhole(String step, String fault, String tally) {
    provider.fails(step, fault);
    Printed printed = judge();

    assertThat(printed.status()).isEqualTo(3);
    assertThat(printed.out()).contains(tally);
    assertThat(printed.err()).contains("was lost");
    assertThat(command("sessions").out()).contains("Consensus").doesNotContain("partial");
  }

  @Test
  void aCaseWithNoAnswerIsToldAndTheOthersGoOn() {
    provider.on(
        asked -> asked.step().equals("synthesis") && asked.prompt().contains("Safe?"),
        _ -> Faults.ALL.get("overloaded"));
    Printed printed = judge();

    assertThat(printed.status()).isEqualTo(1);
    assertThat(printed.out())
        .containsSubsequence("| one |  | failed: ", "| two | run-", "| all |  | 1 of 2 | 1 of 2 |");
  }

  @Test
  void badInputIsRefusedBeforeAnyCall() throws IOException {
    assertThat(judge("--at-once", "0").status()).isEqualTo(2);
    assertThat(command("evaluate", cases).err()).contains("flaws with a pattern");
    Files.writeString(
        Path.of(cases), "\n{\"id\": \"three\", \"problem\": \" \"}", StandardOpenOption.APPEND);
    assertThat(judge().status()).isEqualTo(2);
    assertThat(provider.asked()).isEmpty();
  }

  @Test
  void evaluationCountsFlawsForThePanelOneCallAndTheBest() throws IOException {
    Iterator<String> singles = List.of("Nothing.", "Use a LOCK TIMEOUT.").iterator();
    provider.on("single", _ -> singles.next());
    Path flawed =
        Files.writeString(
            files.resolve("flawed.jsonl"),
            Json.write(
                Map.of(
                    "id",
                    "one",
                    "problem",
                    "Safe?",
                    "flaws",
                    List.of(
                        Map.of("pattern", "lock.timeout"),
                        Map.of("pattern", "two releases"),
                        Map.of("pattern", "zebra")))));

    assertThat(command("evaluate", flawed.toString(), "--best-of", "2").out())
        .contains(
            "| all | panel | 2 of 3 |",
            "| all | one call | 0 of 3 | 1 | 1 |",
            "| all | best of 2 | 1 of 3 | 4 | 2 |");
    assertThat(provider.asked("single"))
        .hasSize(2)
        .noneMatch(asked -> asked.prompt().contains("panel"));
  }
}
