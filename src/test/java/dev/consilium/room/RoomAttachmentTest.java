package dev.consilium.room;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.Consilium;
import dev.consilium.RoomRequest;
import dev.consilium.Rooms;
import dev.consilium.attachments.Intake;
import dev.consilium.testing.Printed;
import dev.consilium.testing.Samples;
import dev.consilium.testing.WithProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class RoomAttachmentTest extends WithProvider {
  private static final String WORDS = "The quokka ledger is sharded by tenant.";

  private String write(String name, String text) throws IOException {
    return Samples.text(files.resolve(name), text).toString();
  }

  @Test
  void anAttachmentGoesToEveryTurnUntilItIsReplacedAndIsDeletedWithTheRoom() throws IOException {
    String ledger = write("ledger.txt", "Notes\n" + WORDS);
    provider.on(
        "turn",
        _ ->
            "See [ledger.txt, line 1: \"sharded by tenant\"] and [ledger.txt: \"kept for ever\"].");

    JsonNode asked = command("ask", "-a", ledger, "@database @backend safe?", "--json").json();
    assertThat(asked.at("/attachments/0/name").asText()).isEqualTo("ledger.txt");
    assertThat(asked.at("/responses/0/quotations/0/line").asInt()).isEqualTo(2);

    Files.delete(Path.of(ledger));
    Printed joined = Printed.by(environment, "@database sure?", "join", "consult-1");
    assertThat(joined.out())
        .contains("Attached: ledger.txt", "[ledger.txt:2 ✓]", "NOT FOUND in ledger.txt");
    assertThat(provider.asked()).hasSize(3).allMatch(turn -> turn.prompt().contains("2|" + WORDS));

    write("ledger.txt", "It is sharded by region.");
    Printed.by(
        environment,
        "/continue\n@database and now?\n@database still?",
        "join",
        "consult-1",
        "-a",
        ledger,
        write("more.txt", "Wombats too."));
    assertThat(provider.asked().reversed().subList(0, 2))
        .allSatisfy(
            turn ->
                assertThat(turn.prompt()).contains("by region", "Wombats").doesNotContain(WORDS));

    Path copies = home.resolve("sessions/attachments");
    assertThat(Samples.holding(copies, "sharded")).hasSize(2);
    String session;
    try (Consilium consilium = Consilium.open(environment)) {
      session = consilium.sessions().list().getFirst().id();
    }
    assertThat(command("sessions", "delete", session).status()).isZero();
    assertThat(copies).isEmptyDirectory();
  }

  @Test
  void aNamedPipeIsAttachedAndGoesOnToThePanel() {
    Printed.by(environment, WORDS, "ask", "@database safe?", "-a", "-");
    assertThat(provider.asked().getFirst().prompt()).contains("safe?\n</problem>", "1|" + WORDS);

    try (Consilium consilium = Consilium.open(environment)) {
      Rooms rooms = consilium.rooms();
      RoomState room = rooms.room("consult-1");
      assertThat(consilium.estimate(rooms.forPanel(room)).plan().material().attachments())
          .isEqualTo(room.attachments())
          .hasSize(1);
      RoomRequest command =
          RoomRequest.of(Rooms.CONTINUE).attach(new Intake(room.attachments(), List.of()));
      assertThatThrownBy(() -> rooms.say("consult-1", command, _ -> {}))
          .hasMessageContaining("go with a message");
    }
  }

  @Test
  void whatCannotBeSentMakesNoCall() throws IOException {
    environment.put("CONSULT_CONTEXT", "6000");
    String big = write("big.txt", WORDS.repeat(2000));

    assertThat(command("ask", "@database?", "-a", big).err()).contains("leave out big.txt");
    assertThat(command("ask", "-a", big).err()).contains("question is missing");
    assertThat(command("ask", "-", "-a", "-").err()).contains("only once");
    assertThat(provider.asked()).isEmpty();
  }
}
