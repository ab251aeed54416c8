package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Avatar;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Offstage;
import dev.consilium.desktop.kit.Scroller;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.markdown.MarkdownView;
import dev.consilium.panel.steps.Solutions;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A run's first take and then its answer, under a line that says what it is. */
final class AnswerPane extends VBox {
  @FXML private VBox banner;
  @FXML private Label headline;
  @FXML private Label detail;
  @FXML private FontIcon icon;
  @FXML private Button process;
  @FXML private Label placeholder;

  private final Turn turn;
  private final AnswerViewModel answer;
  private final MarkdownView text;
  private final Attention attention = new Attention(this);
  private final ObjectProperty<Optional<Banner>> waiting =
      new SimpleObjectProperty<>(Optional.empty());
  private AnswerViewModel.@Nullable Content shown;

  AnswerPane(Turn turn, Runnable onProcess) {
    this.turn = turn;
    answer = new AnswerViewModel(turn.run().snapshot());
    text = turn.text(this::follow);
    text.setId("answer");
    Views.load(this);
    getChildren().add(text);
    Views.show(process, false);
    Offstage.untilShown(process);
    process.setOnAction(_ -> onProcess.run());
    answer
        .provisional()
        .subscribe(
            (_, _) -> {
              attention.forget();
              text.unroll();
              text.toTop();
            });
    if (answer.provisional().getValue()) {
      text.unroll();
    }
  }

  AnswerViewModel model() {
    return answer;
  }

  /** The offer of a newer text than the one in view. */
  ObservableValue<Optional<Banner>> waiting() {
    return waiting;
  }

  void show(RunSnapshot snapshot) {
    // Whoever asked for another answer is waiting for it, and not reading the one in view.
    boolean isAwaited = answer.followsAnAnswer() && turn.run().live().isPresent();
    AnswerViewModel.Content content =
        answer.update(snapshot, isAwaited ? attention.isTouched() : attention.isHeld());
    if (!content.equals(shown)) {
      shown = content;
      showBanner(content);
      text.show(content.pieces());
      waiting.set(content.waiting());
    }
    attention.painted(!text.isEmpty() && !content.isResearch() && isInView());
    placeholder.setText(
        snapshot.isThinking(Solutions.FIRST_TAKE)
            ? Messages.get("take.thinkingFirst")
            : Messages.get("take.writing"));
    Views.show(placeholder, text.isEmpty() && snapshot.awaitsFirstTake());
  }

  /** The user has scrolled the thread, which is reading if these words are in view. */
  void scrolled() {
    if (!text.isEmpty() && isInView()) {
      attention.touch();
    }
  }

  boolean isInView() {
    return Views.isUsable(this)
        && Scroller.around(this).filter(page -> page.inView(this) > 0).isPresent();
  }

  private void showBanner(AnswerViewModel.Content content) {
    Banner now = content.banner();
    Views.state(banner, now.tone());
    icon.setIconCode(
        switch (now.tone()) {
          case READING -> Feather.BOOK_OPEN;
          case UNREVIEWED, READY -> Feather.EDIT_3;
          case DECIDED -> Feather.COMPASS;
          case DIVIDED -> Feather.ALERT_CIRCLE;
        });
    headline.setText(now.headline());
    detail.setText(now.detail());
    // A banner that grew would move the text that is being read.
    headline.setWrapText(!content.isProvisional());
    detail.setWrapText(!content.isProvisional());
    Views.show(process, !content.isProvisional());
    if (!content.isProvisional()) {
      process.setGraphic(faces());
    }
  }

  private Node faces() {
    HBox faces = Views.styled(new HBox(), "faces");
    turn.run().spec().seats().stream()
        .limit(5)
        .forEach(seat -> faces.getChildren().add(new Avatar(seat.expert(), "tiny")));
    return faces;
  }

  private void follow(String link) {
    answer.follow(link);
    show(turn.run().snapshot());
  }

  void dispose() {
    text.dispose();
  }
}
