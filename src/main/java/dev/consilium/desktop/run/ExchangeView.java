package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Avatar;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Quote;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.markdown.MarkdownView;
import dev.consilium.experts.Expert;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.steps.Conversation;
import dev.consilium.report.CallText;
import dev.consilium.report.CostText;
import dev.consilium.run.CallKey;
import dev.consilium.seats.Seat;
import dev.consilium.support.Words;
import java.util.Optional;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A message after an answer, and the reply as it is written. */
final class ExchangeView extends VBox {
  @FXML private Label speaker;
  @FXML private Label standing;
  @FXML private Label failure;
  @FXML private Button copyReply;

  private final CallKey call;
  private final Bubble message;
  private final MarkdownView text;
  private boolean isFinished;

  ExchangeView(Turn turn, Conversation.Exchange exchange) {
    call = exchange.call();
    Views.load(this);
    message = new Bubble(Quote.of(exchange.passage(), exchange.message()), turn.pages().links());
    text = Views.styled(turn.text(_ -> {}), "reply");
    getChildren().addFirst(message);
    getChildren().add(text);
    Optional<Expert> expert =
        turn.run().spec().seats().stream()
            .filter(seat -> seat.letter().equals(call.speaker()))
            .map(Seat::expert)
            .findFirst();
    speaker.setText(expert.map(Expert::label).orElse(Messages.get("trouble.chair")));
    speaker.setGraphic(
        expert
            .<Node>map(each -> new Avatar(each, "tiny"))
            .orElseGet(
                () ->
                    Views.styled(
                        new StackPane(new FontIcon(Feather.COMPASS)), "avatar", "tiny", "chair")));
    copyReply.setOnAction(_ -> turn.copy(new CallText(turn.run().snapshot().run()).of(call)));
    show(turn.run().snapshot());
  }

  void show(RunSnapshot snapshot) {
    PanelState run = snapshot.run();
    if (isFinished) {
      return;
    }
    isFinished = run.isFinished(call);
    boolean isAwaited = snapshot.isRunning() && !run.isSettled(call);
    if (isFinished) {
      text.setText(new CallText(run).of(call));
    } else if (snapshot.isActive(call)) {
      text.setText(new CallText(run).block(snapshot.draft(call)));
    }
    standing.setText(
        !isAwaited
            ? CostText.of(run, call::equals).cost()
            : snapshot.isThinking(call)
                ? Messages.get("room.thinking")
                : Messages.get("room.writing"));
    failure.setText(Words.line(run.lost().getOrDefault(call, Messages.get("thread.noReply"))));
    Views.show(failure, !isFinished && !isAwaited);
    copyReply.setVisible(isFinished);
  }

  Bubble message() {
    return message;
  }

  void dispose() {
    message.dispose();
    text.dispose();
  }
}
