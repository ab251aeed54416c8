package dev.consilium.desktop;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.desktop.kit.Views;
import dev.consilium.experts.Expert;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.testing.Act;
import dev.consilium.testing.Faults;
import dev.consilium.testing.Replies;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Labeled;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyCode;
import org.fxmisc.richtext.StyledTextArea;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The first take in the reading area, and the reader's place in it. */
class ReadingWindowTest extends WithWindow {
  private static final String TAKE =
      IntStream.range(0, 120).mapToObj(line -> "Paragraph number " + line).collect(joining("\n\n"));

  /** The first paragraph in view, where it is on the screen, and what is selected. */
  private record Place(String paragraph, double top, String selected) {}

  private final CompletableFuture<Void> go = new CompletableFuture<>();

  @Test
  void theFirstTakeShowsFromItsFirstWordsAndIsMarked() throws Exception {
    provider.on(
        asked -> asked.step().equals("draft"),
        _ -> new Act.Say("Do **not** ship", Act.Ending.STALL));
    openWindow();
    ask("Shard?");
    untilShown("Do not ship");
    assertThat(textOf(".outcome")).contains("First take · not yet reviewed");
    showPanels();
    assertThat(textOf("#panel-A")).contains("Add the column");
  }

  @ParameterizedTest
  @ValueSource(ints = {1024, 1280})
  void aReaderKeepsTheirPlaceWhileQuestionsAndTheAnswerCome(int width) throws Exception {
    CompletableFuture<Void> framed = new CompletableFuture<>();
    provider.on("frame", _ -> framed.thenApply(_ -> Script.frame()).join());
    provider.on(
        "synthesis",
        _ -> go.thenApply(_ -> "A new opening.\n\n" + TAKE.replace("number 7", "no. 7")).join());
    Place before = beginReading(width);

    framed.complete(null);
    untilShown("The panel asks");
    untilShown("The chair is editing");
    assertThat(place()).isEqualTo(before);
    go.complete(null);
    untilShown("The reviewed answer is ready");
    robot.sleep(400);
    assertThat(place()).isEqualTo(before);
    assertThat(textOf("#answer")).doesNotContain("A new opening.");

    click("#seeChanges");
    assertThat(textOf("#changes")).contains("A new opening.", "caught by");
    assertThat(textOf("#answer")).startsWith("A new opening.");
    assertThat(has("#allPanels")).as("the process folds away").isFalse();
    assertThat(textOf(".outcome")).startsWith(Replies.DECISION);
  }

  @Test
  void aLostEditLeavesTheReaderWhereTheyAreAndResumeFinishesIt() throws Exception {
    provider.on(
        asked -> asked.step().equals("synthesis"),
        _ -> go.thenApply(_ -> Faults.ALL.get("overloaded")).join());
    Place before = beginReading(1280);
    go.complete(null);
    until(() -> has("#resume"));
    untilShown("First take · unreviewed");
    assertThat(place()).isEqualTo(before);
    assertThat(textOf("#answer"))
        .containsSubsequence(
            "number 119", "Findings against the first take", "The rollback is not rehearsed.");

    provider.forgetRules();
    click("#resume");
    untilAnswered();
    assertThat(textOf("#answer")).contains("Ship it in two releases.");
  }

  @Test
  void someoneWhoOnlyLooksIsReadingTooUntilTheyAskSomethingElse() throws Exception {
    provider.on("synthesis", _ -> go.thenApply(_ -> Replies.ANSWER).join());
    openWindow();
    ask("Shard?");
    untilShown("Ship it in one release.");
    robot.sleep(4000);
    go.complete(null);
    untilShown("The reviewed answer is ready");
    assertThat(textOf("#answer")).contains("one release");

    provider.on(_ -> true, _ -> new Act.Hang());
    press("#toPanel");
    ask("And in a second region?");
    untilShown(Replies.DECISION);
    assertThat(textOf("#thread")).containsSubsequence("two releases", "And in a second region?");
  }

  @Test
  void nothingIsCutShortInTheSmallestWindow() throws Exception {
    use("anthropic", "openai");
    Script.play(provider);
    provider.on(
        asked -> asked.step().matches("meta|challenge"),
        asked -> go.thenApply(_ -> Act.say(Replies.usual(asked))).join());
    openWindow();
    resize(1024, 680);
    ask(Script.PROBLEM);
    untilShown("findings so far");
    click("#answer-1");
    robot.write("No").type(KeyCode.ENTER);
    untilShown("You said: No");
    assertThat(cutShort()).isEmpty();
    go.complete(null);
    untilShown("The reviewed answer is ready");
    robot.sleep(300);
    assertThat(cutShort()).isEmpty();
    click("#readAnswer");
    assertThat(screen()).contains("Your input");
    showProcess();
    click("#toPanel");
    assertThat(cutShort()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 10})
  void theHeatmapsOfALargePanelFitTheSmallestWindow(int experts) throws Exception {
    Script.play(provider);
    String panel =
        ExpertCatalog.builtIn().experts().stream()
            .limit(experts)
            .map(Expert::id)
            .collect(joining(","));
    command("-p", Script.PROBLEM, "--experts", panel);
    openWindow();
    resize(1024, 680);
    click("#history .entry-title");
    untilAnswered();
    showProcess();
    assertThat(textOf("#optionSection"))
        .contains("Add the column first")
        .doesNotContainPattern("\\b[BC]\\b");
    assertThat(
            onUi(
                () ->
                    robot.lookup("#optionSection .heat-name").<Labeled>queryAll().stream()
                        .map(Labeled::getAccessibleText)
                        .toList()))
        .contains("Backend");
    ScrollPane pictures = robot.lookup("#pictures").query();
    assertThat(onUi(() -> pictures.getContent().minWidth(-1)))
        .as("beside the scroll bar")
        .isLessThanOrEqualTo(onUi(() -> pictures.getViewportBounds().getWidth()));
    screenshotNow("heatmaps-" + experts);
    assertThat(cutShort()).isEmpty();
  }

  /** Controls whose words are elided, or that reach beyond the side of their card. */
  private List<String> cutShort() {
    return onUi(
        () ->
            Stream.of(
                    ".answer-pane",
                    ".next-steps",
                    ".stepper",
                    ".composer-area",
                    ".run-header",
                    "#graphSection",
                    "#optionSection",
                    "#voteSection")
                .flatMap(
                    query -> {
                      Node card = robot.lookup(query).query();
                      double edge =
                          Math.min(
                              stage.getScene().getWidth() - 8,
                              card.localToScene(card.getLayoutBounds()).getMaxX());
                      return card.lookupAll("*").stream()
                          .filter(Views::isUsable)
                          .flatMap(
                              node ->
                                  node instanceof Labeled label ? Stream.of(label) : Stream.empty())
                          .filter(
                              label ->
                                  (label.isTextTruncated()
                                          && label.getContentDisplay()
                                              != ContentDisplay.GRAPHIC_ONLY)
                                      || label.localToScene(label.getLayoutBounds()).getMaxX()
                                          > edge);
                    })
                .map(Labeled::toString)
                .toList());
  }

  private Place beginReading(int width) throws Exception {
    provider.on("draft", _ -> TAKE);
    openWindow();
    resize(width, 700);
    ask("Shard?");
    untilShown("Paragraph number 119");
    assertThat(place().paragraph())
        .as("the stream does not scroll")
        .isEqualTo("Paragraph number 0");
    robot.clickOn("#thread").type(KeyCode.DOWN, 21);
    robot.sleep(300);
    robot.doubleClickOn(
        onUi(
            () ->
                new Point2D(
                    area().localToScreen(50, 0).getX(),
                    area().getParagraphBoundsOnScreen(firstInView() + 2).orElseThrow().getMinY()
                        + 8)));
    Place place = place();
    assertThat(place.paragraph()).isNotEqualTo("Paragraph number 0");
    assertThat(place.selected()).isNotBlank();
    return place;
  }

  private StyledTextArea<?, ?> area() {
    return robot.lookup("#answer .styled-text-area").query();
  }

  private int firstInView() {
    double edge = robot.lookup("#thread").query().localToScreen(0, 0).getY();
    return IntStream.range(0, area().getParagraphs().size())
        .filter(
            line ->
                area()
                    .getParagraphBoundsOnScreen(line)
                    .filter(box -> box.getMaxY() > edge)
                    .isPresent())
        .findFirst()
        .orElseThrow();
  }

  private Place place() {
    return onUi(
        () -> {
          int first = firstInView();
          return new Place(
              area().getText(first),
              area().getParagraphBoundsOnScreen(first + 1).orElseThrow().getMinY(),
              area().getSelectedText());
        });
  }
}
