package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.LazyView;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Overlays;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.markdown.MarkdownView;
import dev.consilium.desktop.run.AnswerViewModel.Aspect;
import dev.consilium.panel.steps.Solutions;
import dev.consilium.report.Format;
import dev.consilium.seats.Seat;
import dev.consilium.support.Words;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * The reading area: the first take, then the decision and the answer, with the rest a click away.
 */
final class AnswerPane extends VBox {
  /** Below this width some controls give up words, and the decision is set smaller. */
  private static final double NARROW = 660;

  @FXML private HBox banner;
  @FXML private FontIcon icon;
  @FXML private Label headline;
  @FXML private Label detail;
  @FXML private Button seeChanges;
  @FXML private Button readAnswer;
  @FXML private Button copyAnswer;
  @FXML private StackPane body;
  @FXML private Label placeholder;
  @FXML private ToggleGroup views;
  @FXML private HBox tabs;
  @FXML private ToggleButton changesTab;
  @FXML private MenuButton further;

  private final RunViewModel run;
  private final SteeringViewModel steering;
  private final DetailSheets sheets;
  private final Exports exports;
  private final Overlays overlays;
  private final AnswerViewModel answer;
  private final QuestionsViewModel questions;
  private final LazyView<QuestionList> questionList;
  private final LazyView<AssumptionList> assumptions;
  private final LazyView<MarkdownView> research;
  private final Attention attention = new Attention(this);

  /** Each aspect keeps its own place. */
  private final Map<Aspect, MarkdownView> texts = new EnumMap<>(Aspect.class);

  private AnswerViewModel.@Nullable Content shown;

  AnswerPane(
      RunViewModel run,
      SteeringViewModel steering,
      QuestionsViewModel questions,
      DetailSheets sheets,
      Exports exports,
      Overlays overlays) {
    this.run = run;
    this.steering = steering;
    this.questions = questions;
    this.sheets = sheets;
    this.exports = exports;
    this.overlays = overlays;
    answer = new AnswerViewModel(run.snapshot(), run.live().isPresent());
    assumptions = new LazyView<>(() -> new AssumptionList(steering));
    research = new LazyView<>(() -> sheets.view("reading"));
    research.setId("research");
    questionList =
        new LazyView<>(() -> new QuestionList(questions, heightProperty().multiply(0.3)));
    Views.load(this);
    // Under the text, where its coming moves nothing.
    getChildren().add(getChildren().indexOf(tabs), questionList);
    questionList.setMinHeight(USE_PREF_SIZE);
    Tabs.bind(views, answer.aspect());
    answer.aspect().subscribe(this::turned);
    widthProperty().subscribe(width -> fit(width.doubleValue() < NARROW));
    for (Seat seat : run.spec().seats()) {
      further
          .getItems()
          .add(
              Views.item(
                  Messages.get("steer.question", seat.expert().label()) + "…",
                  () -> steering.question(seat.letter())));
    }
  }

  private void fit(boolean narrow) {
    Views.flag(this, "narrow", narrow);
    further.setText(narrow ? "" : Messages.get("answer.further"));
    changesTab.setText(
        narrow ? Messages.get("aspect.changesShort") : Messages.get("aspect.changes"));
  }

  private void turned(Aspect from, Aspect to) {
    if (from == Aspect.PROVISIONAL) {
      questions.makeRoom();
      text(Aspect.ADVICE).reset("");
    }
    show(run.snapshot());
  }

  void show(RunSnapshot snapshot) {
    AnswerViewModel.Content content = answer.update(snapshot, attention.isHeld());
    boolean hasWords = content.aspect() != Aspect.PROVISIONAL || !text(Aspect.ADVICE).isEmpty();
    attention.painted(hasWords);
    if (!content.equals(shown)) {
      shown = content;
      showBanner(content);
      showTabs(content);
      showPage(content, snapshot);
    }
    placeholder.setText(
        snapshot.isThinking(Solutions.FIRST_TAKE)
            ? Messages.get("take.thinkingFirst")
            : Messages.get("take.writing"));
    placeholder.setVisible(!hasWords && !content.isResearch() && snapshot.awaitsFirstTake());
    questions.update(snapshot);
    if (!questions.content().getValue().isEmpty()) {
      var _ = questionList.get();
    }
  }

  private void showBanner(AnswerViewModel.Content content) {
    Banner now = content.banner();
    boolean isReady = now.tone() == Banner.Tone.READY;
    Views.state(banner, now.tone());
    icon.setIconCode(
        switch (now.tone()) {
          case READING -> Feather.BOOK_OPEN;
          case UNREVIEWED -> Feather.EDIT_3;
          case READY -> Feather.BELL;
          case DECIDED -> Feather.COMPASS;
          case DIVIDED -> Feather.ALERT_CIRCLE;
        });
    headline.setText(now.headline());
    detail.setText(now.detail());
    // A banner that grew would move the text that is being read.
    headline.setWrapText(content.aspect() != Aspect.PROVISIONAL);
    detail.setWrapText(content.aspect() != Aspect.PROVISIONAL);
    Views.show(readAnswer, isReady);
    Views.show(seeChanges, isReady && content.offered().contains(Aspect.CHANGES));
    Views.show(copyAnswer, !isReady && !content.isResearch());
  }

  private void showTabs(AnswerViewModel.Content content) {
    Views.show(tabs, !content.offered().isEmpty());
    Iterator<Aspect> inOrder = List.of(Aspect.values()).iterator();
    views
        .getToggles()
        .forEach(tab -> Views.show((Node) tab, content.offered().contains(inOrder.next())));
    further.setDisable(!content.canGoFurther());
  }

  private void showPage(AnswerViewModel.Content content, RunSnapshot snapshot) {
    Node page;
    if (content.aspect() == Aspect.ASSUMPTIONS) {
      assumptions.get().show(snapshot);
      page = assumptions;
    } else if (content.isResearch()) {
      research.get().show(content.pieces());
      page = research;
    } else {
      MarkdownView text =
          text(content.aspect() == Aspect.PROVISIONAL ? Aspect.ADVICE : content.aspect());
      text.show(content.pieces());
      page = text;
    }
    if (!body.getChildren().contains(page)) {
      body.getChildren().setAll(page, placeholder);
    }
  }

  private MarkdownView text(Aspect aspect) {
    return texts.computeIfAbsent(
        aspect,
        _ -> {
          MarkdownView text = sheets.view(this::follow, "reading");
          text.setId(aspect == Aspect.ADVICE ? "answer" : Words.lower(aspect));
          return text;
        });
  }

  private void follow(String link) {
    answer.follow(link);
    show(run.snapshot());
  }

  @FXML
  void readAnswer() {
    answer.aspect().setValue(Aspect.ADVICE);
  }

  @FXML
  void seeChanges() {
    answer.aspect().setValue(Aspect.CHANGES);
  }

  @FXML
  void anotherRound() {
    steering.anotherRound();
  }

  @FXML
  void saveRecord() {
    run.withEntry(entry -> exports.open(entry, Format.ADR));
  }

  @FXML
  void copy() {
    Views.copy(answer.forCopying(run.snapshot()));
    overlays.notify(Messages.get("answer.copied"));
  }

  void dispose() {
    research.ifBuilt(MarkdownView::dispose);
    texts.values().forEach(MarkdownView::dispose);
  }
}
