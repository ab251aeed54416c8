package dev.consilium;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.testing.WithProvider;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

class DocumentedApiTest extends WithProvider {
  @Test
  void theExampleInTheDocsCompilesAndRunsWithoutJavaFx() throws Exception {
    String example =
        StringUtils.substringBetween(
            Files.readString(Path.of("docs/mcp-and-api.md")), "```java\n", "```");
    ProcessBuilder builder = process();
    List<String> line = builder.command();
    line.set(line.size() - 1, Files.writeString(files.resolve("Example.java"), example).toString());
    line.set(
        line.size() - 2,
        Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> !entry.contains("javafx") && !entry.endsWith("test-classes"))
            .collect(joining(File.pathSeparator)));
    Process process = builder.redirectErrorStream(true).start();

    assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
        .contains("Ship it in two releases.", "A quick take from database_expert")
        .doesNotContain("DEBUG");
    assertThat(process.waitFor()).isZero();
  }
}
