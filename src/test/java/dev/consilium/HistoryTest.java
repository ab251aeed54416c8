package dev.consilium;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.sessions.Entry;
import dev.consilium.sessions.Origin;
import dev.consilium.testing.Act;
import dev.consilium.testing.Printed;
import dev.consilium.testing.Replies;
import dev.consilium.testing.WithProvider;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

/** What a follow-up reads of its session. */
class HistoryTest extends WithProvider {
  private static final String FILLER = "The orders table has grown again. ";

  private Printed turn(String problem) {
    return command("-p", problem, "-e", "essentials", "--memory-session", "long");
  }

  private String history() {
    return StringUtils.substringBetween(
        provider.asked("analysis").getLast().prompt(), "<history>", "</history>");
  }

  @Test
  void aLongProblemIsKeptWholeWhereTheContextHasRoom() {
    environment.put("CONSULT_CONTEXT", "1000000");
    String problem =
        FILLER.repeat(2500)
            + "Never use Kafka. "
            + FILLER.repeat(2500)
            + "The data must stay in the EU.";
    turn(problem);

    assertThat(turn("And now?").err()).doesNotContain("outgrown");
    assertThat(history().contains(problem)).isTrue();
    assertThat(history()).contains("Ship it in two releases.");
  }

  @Test
  void aTurnStoresNoCopyOfItsHistoryAndYetKnowsWhatItRead() {
    turn("Never use Kafka.");
    turn("And now?");
    String read = history();
    try (Consilium consilium = Consilium.open(environment)) {
      List<String> ids = consilium.sessions().named("long").stream().map(Entry::id).toList();
      assertThat(consilium.run(ids.getLast()).spec().toString()).doesNotContain("Kafka");
      // Said of the first turn, but after the second had begun.
      command("ask", "--memory-session", ids.getFirst(), "What about Pulsar?");
      command("ask", "--memory-session", ids.getLast(), "Why?");

      assertThat(provider.asked("reply").getLast().prompt())
          .contains("Never use Kafka.", "<history>" + read + "</history>");
      assertThat(command("sent", ids.getLast(), "--full").out())
          .contains("Never use Kafka.")
          .doesNotContain("Pulsar");
    }
    turn("And then?");
    assertThat(history()).contains("Pulsar");
  }

  @Test
  void thePanelsWordsGiveWayBeforeAnyOfTheUsers() {
    environment.put("CONSULT_CONTEXT", "20000");
    provider.on(
        asked -> asked.step().equals("synthesis"),
        _ -> Act.say("The decision. " + "Detail. ".repeat(350) + "The end."));
    String first = FILLER.repeat(30) + "The data must stay in the EU.";
    turn(first);
    IntStream.rangeClosed(2, 5).forEach(number -> turn("Question number " + number));

    assertThat(turn("And now?").err())
        .contains("only the opening of")
        .doesNotContain("summary", "your own words were");
    assertThat(history()).contains(first, "Question number 2", "The end.");
    assertThat(StringUtils.substringBetween(history(), "Turn 1 of", "Turn 2 of"))
        .contains("The decision.")
        .doesNotContain("The end.");
  }

  @Test
  void wordsThatCannotFitLoseTheirMiddleAndTheUserIsTold() {
    turn("Short: never use Kafka.");
    turn("We run Postgres. " + FILLER.repeat(3000) + "The data must stay in the EU.");
    environment.put("CONSULT_CONTEXT", "20000");

    assertThat(turn("And now?").err()).contains("your own words were cut");
    assertThat(history())
        .contains(
            "Short: never use Kafka.",
            "We run Postgres.",
            "left out",
            "The data must stay in the EU.");
  }

  @Test
  void whatTheUserAddsToARunMadeThroughMcpIsTheirs() {
    try (Consilium consilium = Consilium.open(environment)) {
      provider.on("vote", asked -> Replies.vote(asked, "OBJECT", "No."));
      List<Consumer<String>> additions =
          List.of(
              id ->
                  consilium
                      .runs()
                      .anotherRound(id, "We are being acquired.", ResumeOptions.AS_BEFORE)
                      .await(),
              id ->
                  consilium
                      .runs()
                      .correct(
                          id, "No deadline", "The sale closes in May.", ResumeOptions.AS_BEFORE)
                      .await(),
              id ->
                  consilium
                      .runs()
                      .question(id, "backend", "What if we are acquired?", ResumeOptions.AS_BEFORE)
                      .await(),
              id ->
                  consilium
                      .runs()
                      .dismiss(
                          id,
                          consilium.run(id).findings().objections().getFirst().id(),
                          "We are being acquired."));
      for (Consumer<String> addition : additions) {
        String id =
            consilium
                .consult(PanelRequest.of("Shard?").experts("essentials").origin(Origin.MCP))
                .await()
                .spec()
                .id();
        BooleanSupplier readable =
            () ->
                consilium
                    .sessions()
                    .isReadable(consilium.sessions().entry(id).orElseThrow(), Origin.MCP);
        assertThat(readable.getAsBoolean()).isTrue();
        addition.accept(id);
        assertThat(readable.getAsBoolean()).isFalse();
      }
    }
  }
}
