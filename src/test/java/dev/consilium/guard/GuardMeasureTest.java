package dev.consilium.guard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.guard.SampleSet.Sample;
import dev.consilium.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Prints the guard's two errors and its speed, for docs/secrets.md. */
@Tag("soak")
class GuardMeasureTest {
  private Guard guard;

  @BeforeEach
  void configure(@TempDir Path home) {
    guard = new Guard(Settings.load(Map.of("CONSULT_HOME", home.toString())));
  }

  /** Each set is drawn 20 times, with other random characters in its keys. */
  @Test
  void misses() {
    for (String set : SampleSet.WITH_SECRETS) {
      long lines = 0;
      long missed = 0;
      for (int seed = 1; seed <= 20; seed++) {
        for (Sample sample : SampleSet.read(set, seed)) {
          List<String> left = sample.missed(guard.mask(sample.name(), sample.text()));
          left.forEach(line -> IO.println("missed " + line));
          lines += sample.marked().lines().filter(line -> line.contains("«")).count();
          missed += left.size();
        }
      }
      IO.println("%s: %.2f of %d lines missed".formatted(set, missed / 20.0, lines / 20));
      assertThat(lines).isPositive();
    }
  }

  /** Each folder in {@code -Dprojects} is one project. */
  @Test
  @EnabledIfSystemProperty(named = "projects", matches = ".+")
  void changedLines() throws IOException {
    try (Stream<Path> projects = Files.list(Path.of(System.getProperty("projects")))) {
      for (Path project : projects.sorted().toList()) {
        measure(project);
      }
    }
  }

  private void measure(Path project) throws IOException {
    long lines = 0;
    long changed = 0;
    try (Stream<Path> files = Files.walk(project)) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        String text = new String(Files.readAllBytes(file), UTF_8);
        if (text.contains("\0") || guard.isCredentialFile(file) || guard.isPrivateKey(text)) {
          continue;
        }
        String name = project.resolveSibling("").relativize(file).toString();
        List<String> before = text.lines().toList();
        List<String> after = guard.mask(name, text).lines().toList();
        assertThat(after).as(name).hasSameSizeAs(before);
        lines += before.size();
        for (int i = 0; i < before.size(); i++) {
          if (!before.get(i).equals(after.get(i))) {
            changed++;
            int from = Math.max(0, after.get(i).indexOf(Settings.MASK) - 70);
            IO.println(
                "%s:%d\t%.150s\t%.150s"
                    .formatted(
                        name,
                        i + 1,
                        before.get(i).substring(from).strip(),
                        after.get(i).substring(from).strip()));
          }
        }
      }
    }
    IO.println("%s: %d of %d lines changed".formatted(project.getFileName(), changed, lines));
  }

  @Test
  void aLogOf40Megabytes() {
    StringBuilder log = new StringBuilder();
    for (int i = 0; log.length() < 40 << 20; i++) {
      log.append("2027-01-02T10:15:30Z INFO [worker-3] GET https://shop.example/orders/")
          .append(i)
          .append(i % 10 == 0 ? " auth failed password=Invented77z\n" : " status=200 key=cart\n");
    }
    long start = System.nanoTime();
    String masked = guard.mask("app.log", log.toString());
    IO.println("40 MB: %d ms".formatted((System.nanoTime() - start) / 1_000_000));
    assertThat(masked.contains("Invented77z")).isFalse();
  }
}
