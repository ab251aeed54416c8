package dev.consilium.desktop.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.consilium.desktop.run.QuestionsViewModel.Question;
import dev.consilium.panel.PanelRun;
import dev.consilium.panel.PanelState;
import dev.consilium.testing.Act;
import dev.consilium.testing.Replies;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class QuestionsViewModelTest extends WithRun {
  @BeforeEach
  void thePanelAsks() {
    ObjectNode frame =
        Replies.frame("Sharding")
            .put("missing_expert", "security_expert")
            .put("why_missing", "Tenants share rows.");
    Replies.asking(
        Replies.asking(frame, "How large is it?", "Under 1 TB"), "Who is on call?", "One team");
    provider.on("frame", _ -> Replies.json(frame));
  }

  @Test
  void anAnswerDuringTheRunReachesLaterCallsAndLeavesThePageAlone() {
    Runnable release = holdAfterReviews();
    PanelRun live = start();
    untilReviewed();
    assertThat(content().summary()).isEqualTo("The panel asks 2 questions · it lacks an expert");
    assertThat(read(questions.open()::get)).isTrue();

    ui(
        () -> {
          questions.typed(1).set("9 TB");
          questions.send();
        });
    eventually(() -> questions.typed(1).get().isEmpty());
    release.run();
    live.await();

    assertThat(content().questions())
        .containsExactly(
            new Question(1, "How large is it?", "Under 1 TB", "9 TB"),
            new Question(2, "Who is on call?", "One team", ""));
    assertThat(provider.asked("synthesis"))
        .singleElement()
        .matches(asked -> asked.task().contains("9 TB"));
    assertThat(continuations).isEmpty();
  }

  @Test
  void answersAfterTheRunAreKeptAsDraftsAndGoTogetherIntoOneRound() throws Exception {
    PanelState ended = openEnded();
    assertThat(read(questions.open()::get)).isFalse();
    ui(
        () -> {
          questions.typed(1).set("9 TB");
          questions.typed(2).set("Nobody");
        });

    open(ended, null);
    content();
    assertThat(read(questions.open()::get)).isTrue();
    assertThat(read(questions.action()::getValue)).isEqualTo("Send for one more round");
    ui(
        () -> {
          questions.send();
          questions.send();
        });

    assertThat(untilContinued().deliberation().rounds()).hasSize(2);
    assertThat(content().questions())
        .extracting(Question::answer)
        .containsExactly("9 TB", "Nobody");
    assertThat(read(() -> questions.typed(1).get())).isEmpty();
    assertThat(notices).isEmpty();
  }

  @Test
  void aRefusedAnswerIsExplainedAndKept() {
    openEnded();
    content();
    String essay = "x".repeat(5000);
    ui(
        () -> {
          questions.typed(2).set(essay);
          questions.send();
        });
    eventually(() -> !notices.isEmpty());

    assertThat(notices).singleElement().asString().contains("4,000 characters");
    assertThat(read(() -> questions.typed(2).get())).isEqualTo(essay);
    assertThat(read(questions.sending()::getValue)).isFalse();
  }

  @Test
  void theMissingExpertIsSeatedDuringTheRunWithoutASecondFirstTake() throws Exception {
    provider.times(1, asked -> asked.step().equals("meta"), _ -> new Act.Hang());
    start();
    untilReviewed();
    QuestionsViewModel.Missing missing = content().missing().orElseThrow();
    assertThat(missing)
        .isEqualTo(
            new QuestionsViewModel.Missing("security_expert", "Security", "Tenants share rows."));
    assertThat(read(() -> questions.cannotSeat().getValue())).isFalse();

    ui(() -> questions.seat(missing));
    assertThat(untilContinued().spec().seats()).hasSize(4);
    assertThat(content().missing()).isEmpty();
    assertThat(provider.asked("draft")).hasSize(1);
  }

  @Test
  void aSeatOnAnAnsweredRunShowsItsPrice() {
    openEnded();
    QuestionsViewModel.Missing missing = content().missing().orElseThrow();
    List<String> labels = new CopyOnWriteArrayList<>();
    ui(() -> questions.seatAction(missing).subscribe(label -> labels.add(label)));
    eventually(() -> labels.getLast().startsWith("Seat Security · about $"));
  }

  @Test
  void questionsComeWhileTheFirstTakeIsWrittenButASeatWaitsForIt() {
    provider.on(asked -> asked.step().equals("draft"), _ -> new Act.Hang());
    start();
    await().until(() -> !content().isEmpty());
    assertThat(read(() -> questions.cannotSeat().getValue())).isTrue();
  }

  private QuestionsViewModel.Content content() {
    return read(
        () -> {
          questions.update(run.snapshot());
          return questions.content().getValue();
        });
  }
}
