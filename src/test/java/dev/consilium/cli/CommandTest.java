package dev.consilium.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.Consilium;
import dev.consilium.support.Json;
import dev.consilium.testing.Act;
import dev.consilium.testing.Asked;
import dev.consilium.testing.Printed;
import dev.consilium.testing.WithProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandTest extends WithProvider {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "-p;|The problem is empty",
        "-p;x;-e;databse,backend|use database_expert",
        "-p;x;-e;database|needs 2 to 10",
        "-p;x;-e;database,Database-Expert|needs 2 to 10",
        "-p;x;-i;9|from 1 to 5",
        "-p;x;-i;many|is not an int",
        "-p;x;-t;7|such as 0.8",
        "-p;x;-t;NaN|such as 0.8",
        "-p;x;--provider;acme|anthropic, openai",
        "-p;x;--provider;google|GOOGLE_API_KEY",
        "-p;two;words|in quotes",
        "--json|give one with -p",
        "--frobnicate|no option --frobnicate"
      })
  void badInputGetsOneSentenceAndNoCall(String arguments, String advice) {
    Printed printed = command(arguments.split(";", -1));

    assertThat(printed.status()).isEqualTo(2);
    assertThat(printed.err()).contains(advice).hasLineCount(1);
    assertThat(printed.out()).isEmpty();
    assertThat(provider.asked()).isEmpty();
  }

  @Test
  void noProviderSaysHowToGetOne() {
    use();
    Printed printed = consult();

    assertThat(printed.status()).isEqualTo(2);
    assertThat(printed.err()).contains("ANTHROPIC_API_KEY", home.resolve(".env").toString());
  }

  @Test
  void jsonIsTheOnlyThingOnStandardOutput() {
    Printed printed =
        Printed.by(
            environment,
            "\uFEFF@Transactional über 分片?\r\n",
            "-p",
            "-",
            "-e",
            "Essentials",
            "-t",
            "90%",
            "--json");

    JsonNode json = printed.json();
    assertThat(json.fieldNames())
        .toIterable()
        .contains(
            "id",
            "status",
            "partial",
            "approval",
            "rounds",
            "votes",
            "open_objections",
            "answer",
            "usage");
    assertThat(json.path("problem").asText()).isEqualTo("@Transactional über 分片?");
    assertThat(json.path("threshold").asDouble()).isEqualTo(0.9);
    assertThat(json.at("/usage/input_tokens").asInt()).isEqualTo(provider.asked().size() * 120);
    assertThat(printed.err()).contains("Backend's review of Frontend: 1 finding");
  }

  @Test
  void modelTextCannotControlTheTerminal() {
    provider.on("synthesis", _ -> "Safe\033]0;title\007 \u009b2J\rtext");

    assertThat(consult().out()).contains("Safe").doesNotContain("\033", "\007", "\u009b", "\r");
    Printed json = consult("--json");
    assertThat(json.out()).doesNotContain("\033", "\u009b");
    assertThat(json.json().path("answer").asText()).contains("\u009b2J");
  }

  @Test
  void settingsComeFromTheEnvFileUnlessTheEnvironmentHasThem() throws IOException {
    Files.writeString(
        home.resolve(".env"),
        "ANTHROPIC_API_KEY="
            + environment.remove("ANTHROPIC_API_KEY")
            + "\nANTHROPIC_MODEL=from-file\n");
    environment.put("ANTHROPIC_MODEL", "claude-opus-5-6");

    assertThat(consult().status()).isZero();
    assertThat(provider.asked()).extracting(Asked::model).containsOnly("claude-opus-5-6");
  }

  @Test
  void listsHelpAndVersionNeedNoProvider() {
    use();
    assertThat(command("--list-experts").out())
        .contains("software_architect", "ai_system", "threat models");
    assertThat(command("--help").out()).contains("--consensus-threshold", "130");
    assertThat(command("--version").out()).startsWith("Consilium ");
  }

  @Test
  void anInterruptStopsTheRunAndKeepsIt() throws Exception {
    provider.on(asked -> asked.step().equals("review"), _ -> new Act.Hang());
    Process process = process("-p", "Shard?", "--json").start();
    await().atMost(Duration.ofSeconds(40)).until(() -> provider.asked("review").size() == 9);
    process.toHandle().destroy();

    JsonNode result = Json.MAPPER.readTree(process.getInputStream());
    assertThat(process.waitFor()).isGreaterThan(128);
    assertThat(result.path("status").asText()).isEqualTo("stopped");
    try (Consilium consilium = Consilium.open(environment)) {
      assertThat(consilium.run(result.path("id").asText()).replies())
          .hasSizeGreaterThanOrEqualTo(3);
    }
  }

  @Test
  void anOptionBeforeASubcommandIsRefusedAndNotDropped() {
    Printed printed = command("--provider", "google", "ask", "Which index?");

    assertThat(printed.status()).isEqualTo(2);
    assertThat(printed.err()).contains("Put --provider after ask");
    assertThat(provider.asked()).isEmpty();
  }

  @Test
  void bracketsAndAnnotationsInCodeAreOnlyText() {
    JsonNode result =
        command("ask", "Do Lombok @Data entities suit a REST API? See [[run-targets]]", "--json")
            .json();

    assertThat(result.path("questions")).hasSize(1);
    assertThat(result.path("questions").toString()).doesNotContain("mentioned");
    assertThat(result.path("responses")).isNotEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "jdbc:postgresql://h/db?user=a&password=Hunter2Secret9|jdbc:postgresql://h/db?user=a&password=[redacted]",
        "DB_PASSWORD=Zq8xLm2Pw|DB_PASSWORD=[redacted]",
        "postgres://app:ab/cdEF12345@db/x|postgres://app:[redacted]@db/x",
        "postgres://app:Sup3r@Secret99@db/x|postgres://app:[redacted]@db/x",
        "http://api:8080/users/a@b.example|http://api:8080/users/a@b.example",
        "password = sha256(input)|password = sha256(input)"
      })
  void passwordsAreMaskedAndCodeIsNot(String typed, String stored) {
    JsonNode result = command("ask", typed, "--json").json();

    assertThat(result.at("/questions/0/text").asText()).isEqualTo(stored);
    assertThat(result.path("notes")).hasSize(typed.equals(stored) ? 0 : 1);
  }
}
