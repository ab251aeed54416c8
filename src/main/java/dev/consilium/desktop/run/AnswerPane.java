package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Desk;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.markdown.MarkdownView;
import dev.consilium.report.AnswerText;
import dev.consilium.report.Markdown;
import dev.consilium.run.Deliberation;
import dev.consilium.run.Outcome;
import dev.consilium.run.Reply;
import dev.consilium.run.RunState;
import javafx.fxml.FXML;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The outcome, the open objections and then the answer, as it streams. */
final class AnswerPane extends VBox {
  enum Tone {
    AGREED,
    DIVIDED
  }

  @FXML private HBox banner;
  @FXML private FontIcon icon;
  @FXML private Label headline;
  @FXML private Label detail;

  private final Desk desk;
  private final MarkdownView text;
  private @Nullable RunState run;

  AnswerPane(Desk desk) {
    this.desk = desk;
    text = Views.styled(new MarkdownView(desk::follow), "reading");
    Views.load(this);
    text.setId("answer");
    getChildren().add(text);
    setVgrow(text, Priority.ALWAYS);
  }

  /** Whether there is anything to show yet. */
  static boolean hasBegun(Frame frame) {
    return frame.run().deliberation().chosen().isPresent() && !soFar(frame).isEmpty();
  }

  private static String soFar(Frame frame) {
    RunState run = frame.run();
    return Markdown.join(
        run.deliberation().answerKeys().stream()
            .map(
                part ->
                    run.reply(part, Reply.Prose.class)
                        .map(Reply.Prose::text)
                        .orElseGet(() -> frame.draft(part))));
  }

  void show(Frame frame) {
    if (!hasBegun(frame)) {
      return;
    }
    RunState now = frame.run();
    Deliberation deliberation = now.deliberation();
    boolean agreed =
        deliberation.hasConsensus()
            && !deliberation.lastRound().positionsDiffer()
            && now.findings().objections().isEmpty()
            && !now.isPartial();
    Views.state(banner, agreed ? Tone.AGREED : Tone.DIVIDED);
    icon.setIconCode(agreed ? Feather.CHECK_CIRCLE : Feather.ALERT_CIRCLE);
    headline.setText(Outcome.headline(now));
    detail.setText(Outcome.approval(now));
    String markdown = AnswerText.body(now, soFar(frame));
    if (run == null) {
      text.reset(markdown);
    } else {
      text.setText(markdown);
    }
    run = now;
  }

  @FXML
  void copy() {
    if (run != null) {
      Views.copy(AnswerText.of(run));
      desk.overlays().notify(Messages.get("answer.copied"));
    }
  }

  void dispose() {
    text.dispose();
  }
}
