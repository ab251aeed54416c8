package dev.consilium.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.testing.WithProvider;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class LogsTest extends WithProvider {
  @Test
  void theHomeMayHaveTheSignsOfALogPatternInItsName() throws Exception {
    Path odd = files.resolve("Jo (work) 100%");
    environment.put("CONSULT_HOME", odd.toString());
    Process command = process("sessions").redirectErrorStream(true).start();

    assertThat(new String(command.getInputStream().readAllBytes(), UTF_8).strip())
        .isEqualTo("There are no sessions yet.");
    assertThat(command.waitFor()).isZero();
    assertThat(odd.resolve("logs")).isDirectoryContaining("glob:**.log");
  }
}
