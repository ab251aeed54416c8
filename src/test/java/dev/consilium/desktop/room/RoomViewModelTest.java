package dev.consilium.desktop.room;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.consilium.Consilium;
import dev.consilium.RoomRequest;
import dev.consilium.Rooms;
import dev.consilium.attachments.Attachment;
import dev.consilium.desktop.WithDrafts;
import dev.consilium.desktop.attach.Previews;
import dev.consilium.desktop.attach.TrayViewModel;
import dev.consilium.desktop.composer.MentionsViewModel;
import dev.consilium.desktop.drafts.Draft;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.kit.Links;
import dev.consilium.desktop.kit.Overlays;
import dev.consilium.desktop.kit.Page;
import dev.consilium.desktop.settings.ContextSheets;
import dev.consilium.room.RoomExchange;
import dev.consilium.testing.Act;
import dev.consilium.testing.Asked;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javafx.scene.layout.Pane;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RoomViewModelTest extends WithDrafts {
  private static final String QUESTION = "What breaks if we disable autovacuum?";

  private RoomViewModel room;
  private TranscriptViewModel transcript;
  private String id;

  private void open(RoomRequest question) {
    Consilium consilium = consilium();
    RoomExchange exchange = consilium.rooms().ask(question);
    id = exchange.state().id();
    Drafts drafts = drafts();
    Overlays overlays = read(() -> new Overlays(new Pane(), () -> {}));
    RoomPages pages =
        new RoomPages(
            consilium.rooms(),
            consilium.sessions(),
            consilium::consult,
            () -> new TrayViewModel(consilium::hold, consilium.repositories(), drafts, background),
            drafts,
            background,
            new Links(_ -> {}, _ -> {}),
            new Previews(consilium::attachments, background, overlays),
            new ContextSheets(consilium.standingContext(), drafts, background, overlays));
    room = read(() -> pages.model("session", exchange.state(), exchange, this, started::add));
    transcript = room.transcript();
  }

  private void openAnswered() {
    open(RoomRequest.of(QUESTION));
    untilRestingAfter("A quick take from database_expert.");
  }

  private void untilRestingAfter(String words) {
    eventually(() -> transcript.markdown().getValue().contains(words) && room.canSend().getValue());
  }

  private void send(String text) {
    ui(
        () -> {
          room.draft().text().set(text);
          room.send();
        });
  }

  @AfterEach
  void close() {
    ui(room::dispose);
  }

  @Test
  void aReplyShowsAsItIsWrittenAndCanBeStopped() {
    provider.on(_ -> true, _ -> Act.end(Act.Ending.STALL));
    open(RoomRequest.of(QUESTION));
    eventually(() -> transcript.markdown().getValue().contains("Half a thought"));
    assertThat(read(transcript.speakers()::getValue))
        .extracting(speaker -> speaker.expert().id(), Speaker::why, Speaker::doing)
        .containsExactly(tuple("database_expert", "matches autovacuum", "writing…"));
    assertThat(read(room.canSend()::getValue)).isFalse();
    assertThat(read(room.canEscalate()::getValue)).isFalse();

    ui(transcript::stop);
    eventually(() -> room.canSend().getValue() && !transcript.stoppable().getValue());
  }

  @Test
  void aMessageLeavesTheDraftAndWhatIsTypedMeanwhileStays() {
    openAnswered();
    ui(
        () -> {
          room.draft().text().set("@security agree?");
          room.send();
          room.draft().text().set("@security agree? And");
        });

    untilRestingAfter("A quick take from security_expert.");
    assertThat(read(() -> drafts().of("session").text())).isEqualTo("And");
    assertThat(read(transcript::passages)).extracting(Page.Passage::title).contains("Security");
  }

  @Test
  void aRefusedMessageAndAJoinStayInTheBox() {
    openAnswered();
    send("/nonsense");
    eventually(() -> room.error().getValue().contains("has no command /nonsense"));
    assertThat(read(room.draft().text()::get)).isEqualTo("/nonsense");

    send("/join chat/consult-9");
    assertThat(joined).containsExactly("/join chat/consult-9");
    assertThat(read(room.canSend()::getValue)).isTrue();
    assertThat(read(room.draft().text()::get)).isEqualTo("/join chat/consult-9");
  }

  @Test
  void thoseStillWaitingSpeakWhenItIsContinued() {
    provider.on(asked -> asked.is("turn", "database"), _ -> Act.say("Ask @security."));
    open(RoomRequest.of(QUESTION).roundBudget(1));
    eventually(transcript.canContinue()::getValue);
    ui(() -> room.draft().text().set("Half typed"));
    ui(room::goOn);

    untilRestingAfter("A quick take from security_expert.");
    assertThat(read(transcript.canContinue()::getValue)).isFalse();
    assertThat(read(transcript.speakers()::getValue))
        .extracting(Speaker::why)
        .contains("mentioned by a colleague");
    assertThat(read(room.draft().text()::get)).isEqualTo("Half typed");
  }

  @Test
  void mentionsThatStartWithWhatWasTypedComeFirst() {
    openAnswered();
    MentionsViewModel mentions = room.mentions();
    ui(() -> mentions.caretAfter("Ask @e"));
    eventually(() -> !mentions.offers().getValue().isEmpty());
    assertThat(read(mentions.offers()::getValue))
        .startsWith("@everyone")
        .contains("@database", "@architect")
        .noneMatch(name -> name.contains("_"));

    ui(() -> mentions.caretAfter("Write to me@e"));
    assertThat(read(mentions.offers()::getValue)).isEmpty();
  }

  @Test
  void theTranscriptCallsExpertsByNameAndLeavesCodeAlone() {
    openAnswered();
    provider.on(
        asked -> asked.is("turn", "cloud"),
        _ -> Act.say("Ask security, or @agents/ml_expert. Not `@data_expert`."));
    provider.on(asked -> asked.is("turn", "ml"), _ -> new Act.Fail(400, "{}", Map.of()));
    send("@cloud and you?");

    untilRestingAfter("ML failed.");
    assertThat(read(transcript.markdown()::getValue))
        .contains("or @ml. Not `@data_expert`.")
        .doesNotContain("agents/");
  }

  @Test
  void whatWasSaidElsewhereShowsAfterAReload() {
    openAnswered();
    consilium().rooms().say(id, RoomRequest.of("@cloud and you?"), _ -> {}).await();
    ui(room::reload);

    untilRestingAfter("A quick take from cloud_engineer.");
  }

  @Test
  void theFullPanelIsPaidForOnceReadsTheRoomAndLinksBack() {
    openAnswered();
    send("@security_expert agree?");
    untilRestingAfter("A quick take from security_expert.");
    ui(room::escalate);
    eventually(() -> !started.isEmpty());
    assertThat(read(room.canEscalate()::getValue)).isFalse();
    ui(room::escalate);
    started.getFirst().await();

    assertThat(started).hasSize(1);
    assertThat(provider.asked("analysis"))
        .extracting(Asked::expert)
        .contains("database_expert", "security_expert");
    assertThat(provider.asked("analysis").getFirst().prompt()).contains("@security_expert agree?");
    ui(room::reload);
    eventually(() -> room.backlinks().getValue().size() == 1);
  }

  @Test
  void anAttachmentWaitsOutACommandAndGoesWithTheNextMessage() throws IOException {
    openAnswered();
    Path schema = write("schema.sql", "create table orders;");
    ui(() -> room.tray().add(List.of(schema)));
    eventually(room.canSend()::getValue);
    send(Rooms.HANDOFF);
    eventually(() -> room.draft().text().get().isEmpty() && room.canSend().getValue());
    assertThat(read(room.draft()::current).attachments()).hasSize(1);

    send("@database Is this sound?");
    eventually(() -> room.draft().current().equals(Draft.EMPTY) && room.canSend().getValue());
    assertThat(provider.asked("turn").getLast().prompt()).contains("create table orders;");
    assertThat(read(transcript.attachments()::getValue))
        .extracting(Attachment::name)
        .containsExactly("schema.sql");
  }

  @Test
  void aRepositoryIsRefusedUntilItIsLeftOut() throws IOException {
    openAnswered();
    Path shop = write("shop/.git/HEAD", "ref: refs/heads/main").getParent().getParent();
    ui(() -> room.tray().add(List.of(shop)));
    eventually(() -> room.error().getValue().contains("takes no repository"));
    assertThat(read(room.canSend()::getValue)).isFalse();

    ui(room.tray().repository()::leaveOut);
    assertThat(read(room.error()::getValue)).isEmpty();
    assertThat(read(room.canSend()::getValue)).isTrue();
  }
}
