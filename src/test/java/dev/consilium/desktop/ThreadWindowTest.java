package dev.consilium.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.PanelRequest;
import dev.consilium.ResumeOptions;
import dev.consilium.desktop.composer.Composer;
import dev.consilium.desktop.kit.Scroller;
import dev.consilium.testing.Act;
import dev.consilium.testing.Replies;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;
import org.junit.jupiter.api.Test;

/** A session as one column, and the messages that follow an answer. */
class ThreadWindowTest extends WithWindow {
  @Test
  void anAnswerHasTheWindowAndAPassageOfItIsAskedAboutInOneCall() throws Exception {
    Script.play(provider);
    provider.on("synthesis", _ -> Script.FIRST_TAKE.repeat(3));
    provider.on(
        asked -> asked.step().equals("reply"),
        _ -> new Act.Say("Because a rollback", Act.Ending.STALL));
    command("-p", Script.PROBLEM);
    openWindow();
    resize(1280, 800);
    click("#history .entry-title");
    untilAnswered();
    Scroller thread = robot.lookup("#thread").query();
    Region answer = robot.lookup(".answer-pane").query();
    assertThat(onUi(() -> thread.inView(answer))).isGreaterThanOrEqualTo(0.7 * 800);
    assertThat(onUi(answer::getWidth)).isBetween(720.0, 760.0);
    assertThat(onUi(() -> thread.lookupAll(".scroll-bar")))
        .as("nothing scrolls inside it")
        .hasSize(1);
    provider.forgetRequests();

    robot.doubleClickOn(onUi(() -> robot.lookup("#answer").query().localToScreen(20, 8)));
    press("Ask about this");
    robot.write("Why?");
    assertThat(typedIn("#problem")).isEqualTo("> Open\n\nWhy?");
    assertThat(textOf(".composer")).contains(Composer.SEND.getDisplayText() + " sends");
    robot.interact(robot.lookup("#export").query()::requestFocus);
    robot.push(KeyCode.SHORTCUT, KeyCode.ENTER);
    untilShown("Because a rollback");
    assertThat(provider.asked())
        .singleElement()
        .extracting(asked -> asked.task())
        .asString()
        .containsSubsequence("Open", "Why?");
    assertThat(onUi(() -> thread.inView(robot.lookup(".reply").query()))).isPositive();
    assertThat(onUi(answer::getScene)).as("the page is the same").isNotNull();

    press("#stop");
    until(() -> has("#failure"));
    assertThat(textOf(".outcome")).startsWith(consilium.sessions().list().getFirst().decision());
    press("#decide", "#status-accepted", "#saveDecision");
    until(() -> robot.lookup("#decide").queryButton().getText().equals("Accepted"));
  }

  @Test
  void aMatchUnderALongAnswerComesIntoViewAndThePlaceOutlivesTheSidePanel() throws Exception {
    provider.on("synthesis", _ -> Script.FIRST_TAKE.repeat(6));
    openWindow();
    resize(1024, 680);
    String id = consilium.consult(PanelRequest.of("Shard?")).await().spec().id();
    consilium.runs().anotherRound(id, "We keep quokkas", ResumeOptions.AS_BEFORE).await();
    enter("#search", "quokkas");
    untilShown("We keep");
    click("#history .entry-title");
    until(() -> has(".markdown:match"));
    robot.sleep(600);
    Scroller thread = robot.lookup("#thread").query();
    Region match = robot.lookup(".markdown:match").query();
    assertThat(onUi(() -> thread.inView(match))).isEqualTo(match.getHeight());

    robot.interact(() -> thread.scrollBy(-40));
    showProcess();
    robot.sleep(300);
    assertThat(onUi(() -> thread.inView(robot.lookup("#changesFold").query()))).isPositive();
  }

  @Test
  void aLongSessionOpensAtItsEndBuildsOnlyWhatComesNearAndAnEarlyTurnIsAskedAbout()
      throws Exception {
    for (int turn = 1; turn <= 5; turn++) {
      command("-p", "Question " + turn, "-e", "essentials", "--memory-session", "orders");
    }
    openWindow();
    press("orders");
    untilAnswered();
    assertThat(textOf("#thread")).contains("Question 5").doesNotContain("Question 1");

    robot.clickOn("#thread").type(KeyCode.HOME);
    untilShown("Question 1");
    Scroller thread = robot.lookup("#thread").query();
    assertThat(onUi(() -> thread.inView(thread.rows().getFirst()))).isPositive();
    assertThat(textOf("#thread")).containsSubsequence("Question 1", Replies.DECISION, "Question 5");

    provider.on("reply", _ -> "Because of the first question.");
    robot.doubleClickOn(
        onUi(() -> thread.rows().getFirst().lookup("#answer").localToScreen(20, 8)));
    press("Ask about this");
    robot.write("Why?").push(KeyCode.SHORTCUT, KeyCode.ENTER);
    untilShown("Because of the first question.");
    assertThat(textOf("#thread"))
        .containsSubsequence("Question 1", "Because of the first question.", "Question 2");
  }
}
