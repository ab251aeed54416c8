package dev.consilium.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class RoomWindowTest extends WithWindow {
  @Test
  void aQuickConsultationBecomesARoomAndThenAPanelThatLinksBack() throws Exception {
    openWindow();
    click("#quick");
    enter("#problem", "What breaks if we disable autovacuum?");
    untilShown("Wakes Database (matches autovacuum)");
    click("#submit");
    untilShown("A quick take from database_expert.");
    assertThat(textOf(".inspector")).contains("Database", "Matches autovacuum");

    until(() -> !has("#stop"));
    robot.clickOn("#message").write("@sec").type(KeyCode.TAB).write("agree?");
    assertThat(typedIn("#message")).isEqualTo("@security agree?");
    click("#send");
    untilShown("A quick take from security_expert.");
    until(() -> !has("#stop"));
    click("#escalate");
    untilAnswered();
    click(".md-link");
    untilShown("Linked from");
    assertThat(has("#transcript")).isTrue();
  }

  @Test
  void whatAnotherProcessMakesAppearsAndCanBeJoined() throws Exception {
    openWindow();
    assertThat(
            process("ask", "@cloud made elsewhere")
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start()
                .waitFor())
        .isZero();
    untilShown("Room · 1 reply");
    ask("/join chat/consult-9");
    untilShown("Nothing is stored as");
    ask("/join chat/consult-1");
    untilShown("A quick take from cloud_engineer.");
  }
}
