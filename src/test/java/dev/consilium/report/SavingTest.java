package dev.consilium.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.Consilium;
import dev.consilium.StoredSurroundings;
import dev.consilium.panel.PanelState;
import dev.consilium.support.InputException;
import dev.consilium.testing.WithProvider;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class SavingTest extends WithProvider {
  private String id;

  @BeforeEach
  void answer() {
    id = consult("--json").json().path("id").asText();
  }

  private int export(String format, Object place) {
    return command("export", id, "--format", format, "-o", place.toString()).status();
  }

  private String[] namesIn(String folder) {
    return files.resolve(folder).toFile().list();
  }

  @Test
  void missingFoldersAreMadeAndASlashMeansAFolder() {
    export("adr", files + "/notes/choices");
    export("adr", files + "/notes/choices");
    assertThat(namesIn("notes/choices"))
        .containsOnly("0001-is-this-migration-safe.md", "0002-is-this-migration-safe.md");

    for (String format : List.of("markdown", "html", "json", "adr")) {
      export(format, files + "/" + format + "/v1.out/");
      export(format, files + "/" + format + "/v1.out/");
      export(format, files + "/" + format + "/deep/er/one.txt");
      assertThat(namesIn(format + "/v1.out")).hasSize(2);
      assertThat(files.resolve(format + "/deep/er/one.txt")).isNotEmptyFile();
    }
    assertThat(export("json", files + "/html/deep/er/one.txt/")).isEqualTo(2);
    assertThat(files.resolve("html/deep/er/one.txt")).content().startsWith("<!doctype");
  }

  @Test
  void recordsSavedAtOnceEachTakeANumberOfTheirOwn() throws Exception {
    CyclicBarrier together = new CyclicBarrier(12);
    try (Consilium consilium = Consilium.open(environment);
        ExecutorService threads = Executors.newFixedThreadPool(12)) {
      List<PanelState> run = List.of(consilium.run(id));
      for (int writer = 0; writer < 12; writer++) {
        // Such a title makes a name that looks like a date.
        Report report =
            new Report(
                "10 11 plan " + writer,
                run,
                false,
                consilium.attachments(),
                new StoredSurroundings(consilium));
        var _ =
            threads.submit(
                () -> {
                  together.await();
                  return report.saveIn(files, null, Format.ADR);
                });
      }
    }
    assertThat(namesIn(""))
        .extracting(name -> name.substring(0, 4))
        .containsExactlyInAnyOrderElementsOf(
            IntStream.rangeClosed(1, 12).mapToObj("%04d"::formatted).toList());
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "It needs prlimit")
  void aWriteThatFailsLeavesTheOldFileWholeAndNothingElse() throws Exception {
    Path old = Files.writeString(files.resolve("old.md"), "The old report.");
    ProcessBuilder cramped = process(id, old.toString());
    Collections.replaceAll(
        cramped.command(), "dev.consilium.launcher.Main", WithNoRoom.class.getName());

    assertThat(cramped.start().waitFor()).as("writes refused").isEqualTo(WithNoRoom.REFUSED + 3);
    assertThat(old).hasContent("The old report.");
    assertThat(namesIn("")).containsOnly("old.md");
  }

  /** Saves a report in each of three ways, in a process whose files may hold only 100 bytes. */
  static final class WithNoRoom {
    static final int REFUSED = 40;

    public static void main(String[] arguments) throws Exception {
      Report report;
      try (Consilium consilium = Consilium.open()) {
        report = consilium.report(arguments[0]);
      }
      new ProcessBuilder(
              "/usr/bin/prlimit", "--fsize=100", "--pid=" + ProcessHandle.current().pid())
          .start()
          .waitFor();
      Path file = Path.of(arguments[1]);
      int status = REFUSED;
      for (Runnable save :
          List.<Runnable>of(
              () -> report.saveAs(file, Format.MARKDOWN),
              () -> report.saveIn(file.getParent(), null, Format.HTML),
              () -> report.saveIn(file.getParent(), null, Format.ADR))) {
        try {
          save.run();
        } catch (InputException _) {
          status++;
        }
      }
      Runtime.getRuntime().halt(status);
    }
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "It needs mkfifo, /dev/stdout and /dev/full")
  void linksPermissionsPipesAndStandardOutputStayWhatTheyAre() throws Exception {
    Path shared = Files.writeString(files.resolve("shared.md"), "old");
    Files.setPosixFilePermissions(shared, PosixFilePermissions.fromString("rw-rw-r--"));
    Path link = Files.createSymbolicLink(files.resolve("link.md"), shared.getFileName());
    export("markdown", link);
    assertThat(link).isSymbolicLink();
    assertThat(shared).content().contains("Ship it");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(shared)))
        .isEqualTo("rw-rw-r--");

    Path pipe = files.resolve("pipe");
    new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor();
    Process reader = new ProcessBuilder("cat", pipe.toString()).start();
    try {
      export("adr", pipe);
      assertThat(Files.isRegularFile(pipe)).isFalse();
      assertThat(reader.getInputStream()).asString(UTF_8).contains("status: proposed");
    } finally {
      reader.destroy();
    }

    Path log = Files.writeString(files.resolve("log"), "Earlier lines.\n");
    process("export", id, "--format", "adr", "-o", "/dev/stdout")
        .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
        .start()
        .waitFor();
    assertThat(log).content().startsWith("Earlier lines.\n---\nstatus: proposed");

    // Last, so that it is reached only once a pipe is known to be left in place.
    assertThat(export("markdown", "/dev/full")).isEqualTo(2);
  }
}
