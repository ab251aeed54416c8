package dev.consilium.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.testing.Samples;
import java.nio.file.Files;
import java.util.Map;
import javafx.scene.image.WritableImage;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import org.apache.commons.io.FileUtils;
import org.fxmisc.richtext.StyledTextArea;
import org.junit.jupiter.api.Test;

class SessionWindowTest extends WithWindow {
  @Test
  void dropRunReopenFollowUpAndExport() throws Exception {
    openWindow();
    drop(
        Samples.pdf(files.resolve("design.pdf"), "Retention is 7 days", Samples.DIAGRAM_PAGE),
        Samples.png(files.resolve("map.png")));
    untilShown("2 pages · about 3,200 tokens");
    untilShown("map.png");
    click("design.pdf");
    untilShown("1 of 2");
    robot.type(KeyCode.ESCAPE);
    ask("Is the design sound?");
    untilAnswered();
    enter("#problem", "And in a second region?");

    closeWindow();
    FileUtils.cleanDirectory(files.toFile());
    openWindow();
    untilAnswered();
    click("#toPanel");
    assertThat(textOf(".composer")).contains("And in a second region?", "design.pdf");
    click("#submit");
    until(() -> robot.lookup(".turn").queryAll().size() == 2);
    untilAnswered();
    assertThat(textOf("#problem")).doesNotContain("second region");
    assertThat(provider.asked("signoff").getLast().body().toString())
        .contains("Ship it in two releases.", "application/pdf", "image/png");

    click("#export");
    press("#format-markdown", "Every turn of the session");
    enter("#folder", files.toString());
    click("#confirm");
    untilShown("Saved ");
    assertThat(FileUtils.listFiles(files.toFile(), null, false))
        .singleElement()
        .satisfies(
            report ->
                assertThat(report)
                    .content()
                    .contains("Is the design sound?", "And in a second region?"));
  }

  @Test
  void aBadFileIsNamedALockedOneAsksAndAScreenshotPastes() throws Exception {
    openWindow();
    enter("#problem", "My problem");
    drop(
        Files.writeString(files.resolve(".env"), "A=1"),
        Samples.locked(Samples.pdf(files.resolve("locked.pdf"), "Inside"), "pw"));
    untilShown("Password for locked.pdf");
    robot.write("pw").type(KeyCode.ENTER);
    untilShown("1 page");
    assertThat(screen()).contains(".env is a credential file", "My problem");

    robot.interact(
        () ->
            Clipboard.getSystemClipboard()
                .setContent(Map.of(DataFormat.IMAGE, new WritableImage(40, 30))));
    robot.clickOn("#problem").push(KeyCode.SHORTCUT, KeyCode.V);
    untilShown("screenshot-");
  }

  @Test
  void sessionsAreSearchedRenamedAndDeletedWithUndo() throws Exception {
    command("-p", "About quokkas");
    command("-p", "About wombats");
    openWindow();
    untilShown("About wombats");
    press("#decisions", ".status-pill", "#status-accepted");
    enter("#lookAgain", "2020-01-01");
    press("#saveDecision");
    untilShown("1 due");
    press("#fresh");
    enter("#search", "quok releases");
    until(() -> !has("About wombats"));
    click("About quokkas");
    until(
        () ->
            robot.lookup(".styled-text-area").<StyledTextArea<?, ?>>queryAll().stream()
                .anyMatch(text -> text.getSelectedText().equals("releases")));
    click("#more");
    click("Rename…");
    enter("#prompt", "Island");
    click("#confirm");
    enter("#search", "");
    until(() -> robot.lookup(".run-title").queryLabeled().getText().equals("Island"));
    click("#more");
    click("Delete");
    untilShown("What are you about to decide?");
    click("Undo");
    click("Island");
    click("#more");
    click("Delete");
    untilShown("Deleted");

    closeWindow();
    assertThat(Samples.holding(home, "quokkas")).isEmpty();
  }

  @Test
  void anExpertAndASetAreMadeInTheWindowAndSuggested() throws Exception {
    openWindow();
    click("#experts");
    click("#newExpert");
    enter("#expertTitle", "Payments");
    enter("#expertTags", "chargeback, settlement");
    enter("#brief", "Check the ledger.");
    click("#save");
    click("#duplicate");
    click("#save");
    untilShown("Payments copy");
    click("#newSet");
    enter("#setName", "Money");
    click("#member-payments");
    click("#member-database_expert");
    click("#save");
    until(() -> has("#delete"));
    robot.type(KeyCode.ESCAPE);
    assertThat(command("--list-experts").out()).containsPattern("money +database_expert, payments");

    enter("#problem", "How should we handle a chargeback?");
    untilShown("Suggested for this problem: Payments");
    click("#suggestion");
    assertThat(onUi(() -> robot.lookup("#expertPicker").query().getAccessibleText()))
        .contains("Payments");
  }

  @Test
  void anUnsavedBriefOutlivesTheSheet() throws Exception {
    openWindow();
    click("#experts");
    enter("#brief", "Half a thought");
    robot.type(KeyCode.ESCAPE);
    click("#experts");

    assertThat(onUi(() -> robot.lookup("#brief").queryTextInputControl().getText()))
        .isEqualTo("Half a thought");
  }
}
