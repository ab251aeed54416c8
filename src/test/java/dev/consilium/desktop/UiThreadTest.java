package dev.consilium.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.input.KeyCode;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordingFile;
import org.apache.commons.lang3.Strings;
import org.junit.jupiter.api.Test;

/** A flight recording of a tour of every screen shows what the UI thread read and waited for. */
class UiThreadTest extends WithWindow {
  @Test
  void nothingReadsAFileOrTheStoreOnTheUiThread() throws Exception {
    Files.writeString(home.resolve(".env"), "CONSULT_THEME=light\n");
    Files.writeString(
        Files.createDirectories(home.resolve("experts")).resolve("payments.md"),
        "---\ntitle: Payments\n---\nCheck the ledger.\n");
    Path log = home.resolve("tour.jfr");
    try (Recording recording = new Recording()) {
      recording.enable("jdk.FileRead").withoutThreshold().withStackTrace().with("throttle", "off");
      recording.enable("jdk.ThreadPark").withoutThreshold().withStackTrace();
      recording.start();
      tour();
      recording.dump(log);
    }

    List<RecordedEvent> waits =
        RecordingFile.readAllEvents(log).stream().filter(this::isForFilesOrStore).toList();
    assertThat(waits.stream().map(event -> event.getEventType().getName()))
        .as("the recording sees such work")
        .contains("jdk.FileRead", "jdk.ThreadPark");
    long uiThread = onUi(() -> Thread.currentThread().threadId());
    assertThat(
            waits.stream()
                .filter(event -> event.getThread().getJavaThreadId() == uiThread)
                .map(event -> ourMethods(event).toList())
                .distinct())
        .isEmpty();
  }

  private void tour() throws Exception {
    openWindow();
    for (String sheet : List.of("#settings", "#experts")) {
      press(sheet);
      until(() -> has(".sheet-card"));
      robot.type(KeyCode.ESCAPE);
    }
    drop(
        Files.writeString(files.resolve("schema.sql"), "create table orders"),
        Shop.in(files).root());
    untilShown("sent whole");
    press(".chip-open");
    untilShown("create table orders");
    robot.type(KeyCode.ESCAPE);
    ask("Shard?");
    untilAnswered();
    press("#export", "#confirm");
    untilShown("Saved");

    press("#fresh", "#quick");
    ask("What breaks if we disable autovacuum?");
    untilShown("A quick take from database_expert.");
    until(() -> !has("#stop"));
    robot.clickOn("#message").write("@sec").type(KeyCode.TAB);
    press("#escalate");
    untilAnswered();
  }

  private boolean isForFilesOrStore(RecordedEvent event) {
    return event.hasField("path")
        ? Stream.of(home, files)
            .anyMatch(folder -> Strings.CS.startsWith(event.getString("path"), folder.toString()))
        : ourMethods(event).anyMatch(method -> method.startsWith("dev.consilium.store."));
  }

  private static Stream<String> ourMethods(RecordedEvent event) {
    return Stream.ofNullable(event.getStackTrace())
        .flatMap(stack -> stack.getFrames().stream())
        .map(RecordedFrame::getMethod)
        .map(method -> method.getType().getName() + "." + method.getName())
        .filter(method -> method.startsWith("dev.consilium."));
  }
}
