package dev.consilium.desktop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.Consilium;
import dev.consilium.models.embedded.LocalModel;
import dev.consilium.report.JsonReport;
import dev.consilium.support.Json;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A real model, downloaded from the hub once into {@code target/real-model}, takes a consultation
 * from the command and from the window: embedded, and behind {@code llama-server}.
 */
@Tag("real-model")
@Timeout(value = 70, unit = TimeUnit.MINUTES)
class RealModelTest extends WithWindow {
  private static final String MODEL =
      System.getProperty("model", "HuggingFaceTB/SmolLM2-135M-Instruct");
  private static final Path CACHE =
      Path.of("target/real-model", FilenameUtils.getName(MODEL)).toAbsolutePath();

  private Process server;

  @Override
  protected Duration patience() {
    return Duration.ofMinutes(60);
  }

  @AfterEach
  void stopServer() {
    if (server != null) {
      server.destroy();
    }
  }

  private static String problem() throws IOException {
    String cases = System.getProperty("cases");
    return cases == null
        ? Script.PROBLEM
        : Json.treeOrMissing(Files.readAllLines(Path.of(cases)).getFirst())
            .path("problem")
            .asText();
  }

  private static Path gguf() throws Exception {
    try (Consilium consilium = Consilium.open(Map.of("CONSULT_HOME", CACHE.toString()))) {
      consilium.setup().install(LocalModel.named(MODEL), (_, _) -> {});
    }
    return Files.isRegularFile(Path.of(MODEL))
        ? Path.of(MODEL)
        : FileUtils.listFiles(CACHE.toFile(), new String[] {"gguf"}, true)
            .iterator()
            .next()
            .toPath();
  }

  private void prepare(String route) throws Exception {
    use();
    if (route.equals("embedded")) {
      environment.put("LOCAL_MODEL", gguf().toString());
      return;
    }
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    server =
        new ProcessBuilder(
                "llama-server",
                "-m",
                gguf().toString(),
                "-c",
                "8192",
                "-np",
                "1",
                "--host",
                "127.0.0.1",
                "--port",
                "" + port)
            .redirectErrorStream(true)
            .redirectOutput(new File("target/llama-server.log"))
            .start();
    URL health = URI.create("http://127.0.0.1:" + port + "/health").toURL();
    await()
        .atMost(Duration.ofMinutes(2))
        .ignoreExceptions()
        .until(() -> IOUtils.toString(health, UTF_8).contains("ok"));
    environment.put("OPENAI_BASE_URL", "http://127.0.0.1:" + port + "/v1");
  }

  private static void assertProtocolHeld(JsonNode result, String name) throws IOException {
    Files.writeString(
        Files.createDirectories(CACHE).resolve(name + ".json"), result.toPrettyString());
    assertThat(result.path("status").asText())
        .as(result.path("error").asText())
        .isIn("consensus", "resolved");
    assertThat(result.path("votes").findValuesAsText("verdict"))
        .hasSize(6)
        .doesNotContain("ABSTAIN");
    assertThat(result.path("answer").asText()).isNotBlank();
  }

  @ParameterizedTest
  @ValueSource(strings = {"server", "embedded"})
  void fromTheCommand(String route) throws Exception {
    prepare(route);
    Process command =
        process("-p", problem(), "--json").redirectError(ProcessBuilder.Redirect.INHERIT).start();
    String out = new String(command.getInputStream().readAllBytes(), UTF_8);

    assertThat(out)
        .as("nothing but the result is on standard output")
        .startsWith("{")
        .endsWith("}\n");
    assertProtocolHeld(Json.treeOrMissing(out), route + "-command");
    assertThat(command.waitFor()).isIn(0, 3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"server", "embedded"})
  void fromTheWindow(String route) throws Exception {
    prepare(route);
    openWindow();
    ask(problem());
    until(() -> has("#stop"));
    until(() -> !has("#stop"));
    screenshot("real-" + route);

    assertProtocolHeld(
        JsonReport.of(consilium.run(consilium.sessions().entries().getFirst().id())),
        route + "-window");
    untilAnswered();
    assertThat(textOf("#answer")).isNotBlank();
  }
}
