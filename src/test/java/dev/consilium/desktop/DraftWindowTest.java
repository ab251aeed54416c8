package dev.consilium.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.Consilium;
import dev.consilium.desktop.shell.MainWindow;
import dev.consilium.testing.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.stage.Stage;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.Test;

/** Drafts and their attachments, across windows, restarts and deletions. */
class DraftWindowTest extends WithWindow {
  private static final String WORDS = "The quokka ledger is sharded by tenant.";

  private Path write(String name, String text) throws IOException {
    Path file = files.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  private List<String> copies() throws IOException {
    return Samples.holding(home.resolve("sessions/attachments"), WORDS);
  }

  private String sent() {
    return provider.asked("analysis").getLast().body().toString();
  }

  @Test
  void twoWindowsKeepBothTheirDrafts() throws Exception {
    openWindow();
    enter("#problem", "From the first window");
    Stage first = stage;
    try (Consilium _ = consilium) {
      openWindow();
      enter("#problem", "From the second, with password=hunter2hunter2");
      robot.interact(first::hide);
      ((MainWindow) first.getUserData()).awaitSaved();
    }
    closeWindow();
    assertThat(Samples.holding(home, "hunter2")).isEmpty();

    openWindow();
    assertThat(typedIn("#problem")).containsOnlyOnce("the first").containsOnlyOnce("the second");
  }

  @Test
  void aClosedWindowsDraftIsSentAfterTheOnlySessionThatUsedItsFileIsDeleted() throws Exception {
    Path file = write("ledger.txt", WORDS);
    consult("-a", file.toString(), "--memory-session", "first");
    openWindow();
    drop(file);
    untilShown("ledger.txt");
    closeWindow();
    assertThat(command("sessions", "delete", "first").status()).isZero();
    provider.forgetRequests();

    openWindow();
    ask("Again?");
    until(() -> !provider.asked("analysis").isEmpty());
    assertThat(sent()).contains(WORDS);
  }

  @Test
  void aReleasedDraftOpensWholeAndItsCopyGoesWithItsChip() throws Exception {
    String hash = DigestUtils.sha256Hex(WORDS);
    Files.writeString(
        Files.createDirectories(home.resolve("sessions/attachments")).resolve(hash), WORDS);
    Files.writeString(
        home.resolve("window.json"),
        """
        {"place":null,"session":"","zoom":1.0,"drafts":{"":{"text":"An old draft","without":[],
        "attachments":[{"name":"ledger.txt","kind":"TEXT","bytes":39,"pages":1,"textTokens":10,
        "text":"%s","pdf":"","figurePages":[],"pictures":[],"masked":false}]}}}"""
            .formatted(hash));
    command("sessions");
    openWindow();
    untilShown("ledger.txt");
    assertThat(typedIn("#problem")).isEqualTo("An old draft");
    assertThat(copies()).hasSize(1);

    click(".tray .icon-button");
    until(() -> Files.notExists(home.resolve("sessions/attachments").resolve(hash)));
  }

  @Test
  void aFollowUpOutlivesItsSessionsDeletionElsewhere() throws Exception {
    consult("--memory-session", "first");
    openWindow();
    click("first");
    untilAnswered();
    enter("#problem", "Half a follow-up");
    command("sessions", "delete", "first");

    untilShown("What are you about to decide?");
    until(() -> typedIn("#problem").equals("Half a follow-up"));
  }

  @Test
  void aFolderIsConsultedOnAndItsNotesShowBeforehandEvenAfterARestart() throws Exception {
    write("shop/.git/HEAD", "ref: refs/heads/main\n");
    write("shop/.gitignore", "private-notes.md\n");
    write("shop/private-notes.md", "Nobody may read this.");
    write("shop/.env", "TOKEN=never-sent-1");
    write("shop/schema.sql", "create table orders (id bigint);");
    write("shop/db.yaml", "url: postgres://shop:hunter2hunter2@db/shop");
    openWindow();
    drop(files.resolve("shop"));
    // A work tree is a repository, until its files are asked for.
    press("#quick", "#asFiles");
    untilShown("schema.sql");
    closeWindow();
    openWindow();
    untilShown("schema.sql");
    assertThat(textOf(".tray")).contains("private-notes.md", ".env", "masked");
    screenshot("folder-dropped");

    ask("Is the schema sound?");
    untilAnswered();
    screenshot("folder-answered");
    assertThat(sent())
        .contains("create table orders")
        .doesNotContain("Nobody may read", "never-sent-1", "hunter2");
    assertThat(textOf("#answer")).contains("private-notes.md");
  }
}
