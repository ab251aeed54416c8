package dev.consilium.attachments;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.Consilium;
import dev.consilium.PanelRequest;
import dev.consilium.sessions.Session;
import dev.consilium.testing.Samples;
import dev.consilium.testing.WithProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A stored copy lives as long as a run, a saved draft or a living process holds it. */
class StoredCopyTest extends WithProvider {
  private static final String WORDS = "The quokka ledger is sharded by tenant.";

  private Path file;

  @BeforeEach
  void writeFile() throws IOException {
    file = Files.writeString(files.resolve("ledger.txt"), WORDS);
  }

  private List<String> copies() throws IOException {
    return Samples.holding(Files.createDirectories(home.resolve("sessions/attachments")), WORDS);
  }

  private static void deleteEverySession(Consilium consilium) {
    for (Session session : consilium.sessions().list()) {
      consilium.sessions().delete(session);
      consilium.sessions().purge(session);
    }
  }

  @Test
  void anIntakeIsSentAfterAnotherProcessDeletesTheOnlySessionThatUsedIt() throws Exception {
    consult("-a", file.toString(), "--memory-session", "first");
    try (Consilium consilium = Consilium.open(environment)) {
      Intake intake = consilium.attachments().read(file);
      assertThat(process("sessions", "delete", "first").start().waitFor()).isZero();
      provider.forgetRequests();

      consilium.consult(PanelRequest.of("Again?").attach(intake)).await();

      assertThat(provider.asked("analysis").getFirst().body().toString()).contains(WORDS);
    }
    assertThat(copies()).as("the new run holds it").hasSize(1);
  }

  @Test
  void aDeletedSessionsCopyGoesWithItsLastHolder() throws Exception {
    consult("-a", file.toString());
    try (Consilium last = Consilium.open(environment)) {
      var _ = last.attachments().read(file);
      try (Consilium first = Consilium.open(environment)) {
        var _ = first.attachments().read(file);
        deleteEverySession(first);
        first.sessions().tidy();
      }
      assertThat(copies()).hasSize(1);
    }
    assertThat(copies()).isEmpty();
  }

  @Test
  void aCommandThatStoresNoRunLeavesNoCopy() throws Exception {
    Path broken = Files.writeString(files.resolve("broken.pdf"), "%PDF-1.7 and no more");

    assertThat(consult("-a", file.toString(), "--dry-run").status()).isZero();
    assertThat(copies()).as("a dry run").isEmpty();
    assertThat(consult("-a", file.toString(), "-e", "nobody").status()).isNotZero();
    assertThat(copies()).as("a refused request").isEmpty();
    assertThat(consult("-a", file.toString(), "-a", broken.toString()).status()).isNotZero();
    assertThat(copies()).as("a second file that cannot be read").isEmpty();
  }

  @Test
  void aKilledProcessesCopyGoesWithTheNextCommand() throws Exception {
    Process holder = process().command(holding(file)).start();
    try {
      assertThat(holder.inputReader().readLine()).isEqualTo("read");
      consult("-a", file.toString(), "--dry-run");
      assertThat(copies()).as("while it lives").hasSize(1);
    } finally {
      holder.destroyForcibly().waitFor();
    }
    command("sessions");
    assertThat(copies()).isEmpty();
  }

  private List<String> holding(Path attached) {
    List<String> line = process(attached.toString()).command();
    line.set(line.size() - 2, Holding.class.getName());
    return line;
  }

  /** Reads a file, and lives until its input ends. */
  static final class Holding {
    private Holding() {}

    public static void main(String[] arguments) throws IOException {
      try (Consilium consilium = Consilium.open()) {
        var _ = consilium.attachments().read(Path.of(arguments[0]));
        System.out.println("read");
        var _ = System.in.read();
      }
    }
  }

  @Test
  void whatAnEarlierVersionLeftUnsentGoesWithAnyCommand() throws Exception {
    Files.writeString(
        Files.createDirectories(home.resolve("sessions/attachments")).resolve("a".repeat(64)),
        WORDS);
    command("sessions");
    assertThat(copies()).isEmpty();
  }

  @Test
  void aCommandThatAttachesNothingDoesNotOpenTheStoreToTidy() {
    assertThat(command("--list-experts").status()).isZero();
    assertThat(home.resolve("sessions")).doesNotExist();
  }
}
