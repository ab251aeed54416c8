package dev.consilium.settings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.testing.WithProvider;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;

class LogsTest extends WithProvider {
  @Test
  void theHomeMayHaveTheSignsOfALogPatternInItsName() throws Exception {
    Path odd = files.resolve("Jo (work) 100%");
    environment.put("CONSULT_HOME", odd.toString());
    Files.createDirectories(odd.resolve("sessions"));
    Files.writeString(odd.resolve("sessions/consilium.mv.db"), "not a database");

    var _ =
        process("sessions")
            .redirectErrorStream(true)
            .redirectOutput(Redirect.DISCARD)
            .start()
            .waitFor();

    try (Stream<Path> logs = Files.list(odd.resolve("logs"))) {
      assertThat(logs)
          .singleElement(InstanceOfAssertFactories.PATH)
          .content()
          .contains("set aside as damaged");
    }
  }
}
