package dev.consilium.store;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.consilium.Consilium;
import dev.consilium.ResumeOptions;
import dev.consilium.Runs;
import dev.consilium.panel.PanelState;
import dev.consilium.report.AnswerText;
import dev.consilium.support.Json;
import dev.consilium.testing.Act;
import dev.consilium.testing.Asked;
import dev.consilium.testing.Checkout;
import dev.consilium.testing.Faults;
import dev.consilium.testing.Printed;
import dev.consilium.testing.Replies;
import dev.consilium.testing.Samples;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Every released format opens whole. A fixture is a home's {@code sessions} folder, with what each
 * of its entries exported as when it was made.
 */
class StoredFormatTest extends WithStore {
  private void opensWhole(String fixture) throws IOException {
    unpack(fixture);
    JsonNode expected = Json.MAPPER.readTree(home.resolve("expected.json").toFile());
    assertHolds(exports(), expected, "");
  }

  @Test
  void everyEndingOfFormat1OpensWholeAndGoesOnWithoutPayingAgain() throws IOException {
    // The fixture's own runs count against the limits on the day that it was made.
    environment.put("CONSULT_MAX_PER_HOUR", "100");
    opensWhole("format-1-every-ending.zip");
    assertThat(home.resolve("sessions/backups").toFile().list())
        .anyMatch(name -> name.contains("format-1"));

    askingAboutARunLeavesItsResultAlone();
    assertThat(stepsOf("resume", "killed"))
        .isEqualTo(
            Map.of("amendment", 1L, "vote", 4L, "synthesis", 1L, "signoff", 3L, "notes", 1L));
    assertThat(stepsOf("resume", "chair failed"))
        .isEqualTo(Map.of("vote", 1L, "synthesis", 1L, "signoff", 3L, "notes", 1L));
    assertThat(stepsOf("resume", "failed later pass"))
        .containsEntry("vote", 6L)
        .doesNotContainKeys("analysis", "review", "meta");
    assertThat(stepsOf("resume", "moved provider"))
        .containsEntry("meta", 1L)
        .doesNotContainKey("analysis");
    assertThat(stepsOf("resume", "one expert left")).containsEntry("amendment", 2L);
    assertThat(stepsOf("resume", "dropped seat", "--seat", "infrastructure"))
        .containsEntry("analysis", 1L)
        .containsEntry("vote", 6L);
    assertThat(stepsOf("-p", "And now?", "--memory-session", "plain"))
        .containsEntry("analysis", 3L);
    assertThat(provider.asked("analysis").getLast().body().toString())
        .contains("on delete cascade", "image/png", "application/pdf", "And the index?");
  }

  /** Version 0.1.0 could answer without a review that it had just retried. */
  private void askingAboutARunLeavesItsResultAlone() {
    try (Consilium consilium = Consilium.open(environment)) {
      provider.forgetRequests();
      consilium
          .runs()
          .question(
              consilium.sessions().get("retried review").latest().id(),
              "backend",
              "Why?",
              ResumeOptions.AS_BEFORE)
          .await();
      assertThat(provider.asked()).extracting(Asked::step).containsExactly("question");
    }
  }

  private Map<String, Long> stepsOf(String... arguments) {
    provider.forgetRequests();
    Printed printed = command(arguments);
    assertThat(printed.status()).as(printed.err()).isZero();
    return provider.asked().stream()
        .collect(Collectors.groupingBy(Asked::step, Collectors.counting()));
  }

  @Test
  void format1CanBeSearchedAndTakenFurther() throws IOException {
    opensWhole("format-1.zip");
    assertThat(command("sessions", "--search", "quokkas").out()).contains("订单");

    assertThat(command("resume").status()).isZero();
    assertThat(command("-p", "And now?", "--memory-session", "订单").status()).isZero();
    assertThat(provider.asked("analysis").getLast().body().toString())
        .contains("on delete cascade", "image/png", "application/pdf", "About quokkas");
    assertThat(Printed.by(environment, "/continue", "join", "chat/consult-1").status()).isZero();
  }

  @Test
  void anAnswerOfFormat1KeepsItsRecordAndIsEditedInAnotherRound() throws IOException {
    opensWhole("format-1-every-ending.zip");
    environment.put("CONSULT_MAX_PER_HOUR", "100");
    JsonNode old = command("export", "plain", "--format", "json").json().at("/runs/0");
    String id = old.path("id").asText();

    assertThat(old.at("/usage/by_step").has("notes")).isFalse();
    assertThat(command("export", id, "--format", "adr").out())
        .containsSubsequence(
            "Renaming in place breaks old pods.",
            "## Decision Outcome",
            "### Consequences",
            "A week, for safety.",
            "Cheap until the old column is dropped.",
            "Reports run on the primary. Look again if: They move to a replica")
        .containsOnlyOnce("A week, for safety.")
        .doesNotContain("Missing");
    assertThat(command("export", id, "--full").out())
        .containsOnlyOnce("A week, for safety.")
        .doesNotContain("What review changed");
    try (Consilium consilium = Consilium.open(environment)) {
      PanelState run =
          consilium.runs().anotherRound(id, "Sunday is free.", ResumeOptions.AS_BEFORE).await();

      assertThat(run.isPartial()).isFalse();
      assertThat(AnswerText.of(run)).startsWith("# " + Replies.DECISION).contains(Replies.ANSWER);
      assertThat(provider.asked())
          .extracting(Asked::step)
          .containsOnly("review", "meta", "amendment", "vote", "synthesis", "signoff", "notes");
      assertThat(provider.asked("synthesis"))
          .singleElement()
          .extracting(asked -> asked.quoted("draft"))
          .isEqualTo(old.path("answer").asText());
    }
  }

  @Test
  void format2OpensWholeAndCanBeTakenFurther() throws IOException {
    opensWhole("format-2.zip");
    environment.put("CONSULT_MAX_PER_HOUR", "100");

    JsonNode run = command("export", "review", "--format", "json").json().at("/runs/0");
    assertThat(run.path("first_take").toString()).contains("Merge it at once.");
    assertThat(run.path("answer").asText()).contains("Ship it");
    assertThat(run.path("decision").asText()).isEqualTo(Replies.DECISION);
    assertThat(run.at("/usage/by_step").fieldNames())
        .toIterable()
        .contains("research", "draft", "frame", "challenge", "rate", "signoff", "notes", "reply");
    assertThat(command("export", "review", "--full").out()).contains("Only the timeout changes.");
    assertThat(command("decisions").out()).containsIgnoringCase("accepted");
    assertThat(command("sessions", "--search", "quokkas").out()).contains("订单");

    assertThat(stepsOf("ask", "--memory-session", "review", "Why?")).containsOnlyKeys("reply");
    assertThat(provider.asked("reply").getLast().prompt()).contains("Is the timeout right?");
    assertThat(stepsOf("resume", "stopped", "--provider", "anthropic"))
        .containsEntry("meta", 1L)
        .doesNotContainKeys("draft", "analysis");
    assertThat(stepsOf("-p", "And now?", "--memory-session", "订单")).containsKey("analysis");
    assertThat(provider.asked("analysis").getLast().body().toString())
        .contains("on delete cascade", "image/png", "About quokkas", "And the wombats?");
    assertThat(Printed.by(environment, "/continue", "join", "chat/consult-1").status()).isZero();
  }

  /** Later versions may add fields, but may not lose or change one. */
  private static void assertHolds(JsonNode actual, JsonNode expected, String path) {
    if (expected.isObject()) {
      expected.forEachEntry(
          (name, value) -> assertHolds(actual.path(name), value, path + "/" + name));
    } else if (expected.isArray()) {
      assertThat(actual.size()).as(path).isEqualTo(expected.size());
      IntStream.range(0, expected.size())
          .forEach(i -> assertHolds(actual.path(i), expected.get(i), path + "/" + i));
    } else {
      assertThat(actual).as(path).isEqualTo(expected);
    }
  }

  private JsonNode exports() {
    JsonNode sessions = command("sessions", "--json").json();
    ObjectNode all = Json.MAPPER.createObjectNode().set("sessions", sessions);
    sessions
        .findValues("entries")
        .forEach(
            entries ->
                entries
                    .findValuesAsText("id")
                    .forEach(id -> all.set(id, command("export", id, "--format", "json").json())));
    return all;
  }

  private void aDecisionAboutAChange() throws IOException {
    Checkout shop = Checkout.at(files.resolve("shop")).large().write("net.py", "wait = 5\n");
    shop.commit().write("net.py", "wait = 50\n");
    provider.on("draft", _ -> "Merge it at once.");
    provider.on("reply", _ -> "Only the timeout changes.");
    provider.on("research", _ -> Replies.requesting("read net.py"));
    var _ =
        stepsOf(
            "-p",
            "Is the timeout right?",
            "--memory-session",
            "review",
            "--repo",
            "" + shop,
            "--diff");
    var _ = stepsOf("ask", "--memory-session", "review", "Say that in a sentence");
    var _ =
        stepsOf(
            "decide",
            "review",
            "accepted",
            "--by",
            "The team",
            "--checked",
            "1",
            "--look-again",
            "2099-01-01");
    var _ = stepsOf("-p", "And the wombats?", "--memory-session", "订单");
  }

  /**
   * Writes the current format's fixture into {@code target}, from where it is copied to the tests'
   * resources when the format is released.
   */
  @Test
  @Tag("fixture")
  void makeAFixture() throws IOException {
    use("anthropic", "google");
    environment.put("CONSULT_MAX_PER_HOUR", "100");
    provider.on("synthesis", _ -> "Ship it [schema.sql, line 1: \"on delete cascade\"].");
    provider.on(
        "frame", _ -> Replies.json(Replies.asking(Replies.frame("Quokkas"), "How many?", "A few")));
    provider.times(
        1,
        asked -> asked.step().equals("signoff"),
        asked -> Act.say(Replies.vote(asked, "OBJECT", "It locks.")));
    provider.on(
        "vote",
        asked ->
            Replies.vote(asked, asked.solution().equals("A") ? "OBJECT" : "CONCERNS", "Not yet."));
    provider.times(
        5,
        asked -> asked.is("review", "database") && asked.solution().equals("A"),
        _ -> Faults.ALL.get("overloaded"));
    String id =
        command(
                "-p",
                "About quokkas",
                "--memory-session",
                "订单",
                "--option",
                "Shard",
                "--json",
                "-a",
                Files.writeString(files.resolve("schema.sql"), "on delete cascade").toString(),
                Samples.png(files.resolve("map.png")).toString(),
                Samples.pdf(files.resolve("design.pdf"), "Text").toString())
            .json()
            .path("id")
            .asText();
    try (Consilium consilium = Consilium.open(environment)) {
      Runs runs = consilium.runs();
      runs.retrySeat(id, "database", ResumeOptions.AS_BEFORE).await();
      runs.dismiss(
          id, consilium.run(id).findings().objections().getFirst().id(), "The table is tiny");
      runs.correct(id, "No downtime", "Sunday is free", ResumeOptions.AS_BEFORE).await();
      runs.question(id, "backend", "Why?", ResumeOptions.AS_BEFORE).await();
      runs.compare(id, ResumeOptions.AS_BEFORE).await();
      runs.seat(id, "security", ResumeOptions.AS_BEFORE).await();
      runs.judge(id, ResumeOptions.AS_BEFORE).await();
    }
    command("sessions", "pin", "订单");
    aDecisionAboutAChange();
    command("ask", "@cloud see [[" + id + "]]");
    Printed.by(environment, "@security more\n/handoff\n/continue", "join", "chat/consult-1");
    provider.fails("meta", "quota");
    consult("--provider", "google", "--memory-session", "stopped");
    assertThat(command("resume", "--provider", "anthropic").status()).isEqualTo(1);

    JsonNode exports = exports();
    compact();
    Path fixture =
        Files.createDirectories(Path.of("target")).resolve("format-" + Formats.CURRENT + ".zip");
    Files.deleteIfExists(fixture);
    try (FileSystem zip = FileSystems.newFileSystem(fixture, Map.of("create", true))) {
      Files.writeString(zip.getPath("expected.json"), exports.toPrettyString());
      Path sessions = Files.createDirectory(zip.getPath("sessions"));
      for (String name : List.of("consilium.mv.db", "seal.json", "last-room")) {
        Files.copy(home.resolve("sessions").resolve(name), sessions.resolve(name));
      }
      Path attachments = Files.createDirectory(sessions.resolve("attachments"));
      for (Path copy : Backups.children(home.resolve("sessions/attachments")).toList()) {
        Files.copy(copy, attachments.resolve("" + copy.getFileName()));
      }
    }
  }
}
