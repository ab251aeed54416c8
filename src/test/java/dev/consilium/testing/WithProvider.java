package dev.consilium.testing;

import dev.consilium.launcher.Main;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.ArrayUtils;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A test with its own home and fake provider. It inherits nothing from the shell. */
@Timeout(90)
public abstract class WithProvider {
  protected final FakeProvider provider = new FakeProvider();
  protected Map<String, String> environment;
  @TempDir protected Path home;
  @TempDir protected Path files;

  /** A busy machine can take more than Awaitility's ten seconds over a run. */
  @BeforeAll
  static void bePatient() {
    Awaitility.setDefaultTimeout(Duration.ofSeconds(30));
  }

  @BeforeEach
  void setUpAnthropic() {
    use("anthropic");
  }

  @AfterEach
  void closeProvider() {
    provider.close();
  }

  protected void use(String... providers) {
    environment = provider.environment(home, providers);
  }

  protected Printed command(String... arguments) {
    return Printed.by(environment, "", arguments);
  }

  /** The command, with a problem already given. */
  protected Printed consult(String... arguments) {
    return command(ArrayUtils.addAll(new String[] {"-p", "Is this migration safe?"}, arguments));
  }

  /** The command in a JVM of its own, with nothing but this test's environment. */
  protected ProcessBuilder process(String... arguments) {
    List<String> line =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@packaging/jvm.options",
                // With no start-up cache, verifying the classes would be much of each launch.
                "-XX:-PrintWarnings",
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:-BytecodeVerificationRemote",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
    line.addAll(List.of(arguments));
    ProcessBuilder builder =
        new ProcessBuilder(line).redirectError(ProcessBuilder.Redirect.DISCARD);
    if (line.contains("-p") || line.contains("ask")) {
      // These would wait a few seconds for a pipe that nobody writes to.
      builder.redirectInput(ProcessBuilder.Redirect.DISCARD.file());
    }
    builder.environment().keySet().removeIf(name -> !name.equalsIgnoreCase("SystemRoot"));
    builder.environment().putAll(environment);
    return builder;
  }
}
