package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.LazyView;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Overlays;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.markdown.MarkdownView;
import dev.consilium.desktop.run.AnswerViewModel.Aspect;
import dev.consilium.report.Format;
import dev.consilium.seats.Seat;
import java.util.Iterator;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The outcome, the open objections and the recommendation, with everything else a click away. */
final class AnswerPane extends VBox {
  @FXML private HBox banner;
  @FXML private FontIcon icon;
  @FXML private Label headline;
  @FXML private Label detail;
  @FXML private StackPane body;
  @FXML private ToggleGroup views;
  @FXML private HBox tabs;
  @FXML private MenuButton further;

  private final RunViewModel run;
  private final SteeringViewModel steering;
  private final Exports exports;
  private final Overlays overlays;
  private final AnswerViewModel answer;
  private final MarkdownView text;
  private final LazyView<AssumptionList> assumptions;
  private final LazyView<ComparisonPane> comparison;
  private @Nullable Aspect shown;

  AnswerPane(
      RunViewModel run,
      SteeringViewModel steering,
      DetailSheets sheets,
      Exports exports,
      Overlays overlays) {
    this.run = run;
    this.steering = steering;
    this.exports = exports;
    this.overlays = overlays;
    answer = new AnswerViewModel(run.snapshot().run(), run.live().isPresent());
    text = sheets.view("reading");
    text.setId("answer");
    assumptions = new LazyView<>(() -> new AssumptionList(steering));
    comparison = new LazyView<>(() -> new ComparisonPane(sheets, run::compare));
    Views.load(this);
    Tabs.bind(views, answer.aspect());
    answer.aspect().subscribe((_, _) -> show(run.snapshot()));
    for (Seat seat : run.spec().seats()) {
      further
          .getItems()
          .add(
              Views.item(
                  Messages.get("steer.question", seat.expert().label()) + "…",
                  () -> steering.question(seat.letter())));
    }
  }

  void show(RunSnapshot snapshot) {
    answer
        .content(snapshot)
        .ifPresent(
            content -> {
              showBanner(content.banner());
              Views.show(tabs, !content.offered().isEmpty());
              Iterator<Node> inOrder = tabs.getChildren().iterator();
              for (Aspect each : Aspect.values()) {
                Views.show(inOrder.next(), content.offered().contains(each));
              }
              Node page = paint(content, snapshot);
              if (content.aspect() != shown || body.getChildren().isEmpty()) {
                shown = content.aspect();
                body.getChildren().setAll(page);
                text.toTop();
              }
            });
  }

  private void showBanner(AnswerViewModel.Banner now) {
    Views.state(banner, now.tone());
    icon.setIconCode(
        now.tone() == AnswerViewModel.Tone.AGREED ? Feather.CHECK_CIRCLE : Feather.ALERT_CIRCLE);
    headline.setText(now.headline());
    detail.setText(now.detail());
    further.setDisable(!now.canGoFurther());
  }

  private Node paint(AnswerViewModel.Content content, RunSnapshot snapshot) {
    return switch (content.aspect()) {
      case ASSUMPTIONS -> {
        assumptions.get().show(snapshot);
        yield assumptions;
      }
      case COMPARISON -> {
        comparison.get().show(Comparison.of(snapshot));
        yield comparison;
      }
      case null, default -> {
        text.setText(content.markdown());
        yield text;
      }
    };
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
    Views.copy(AnswerViewModel.forCopying(run.snapshot()));
    overlays.notify(Messages.get("answer.copied"));
  }

  void dispose() {
    text.dispose();
    comparison.ifBuilt(ComparisonPane::dispose);
  }
}
