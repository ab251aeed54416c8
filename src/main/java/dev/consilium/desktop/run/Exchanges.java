package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Slot;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.markdown.MarkdownView;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Pass;
import dev.consilium.panel.steps.Conversation;
import dev.consilium.report.CallText;
import dev.consilium.run.CallKey;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.apache.commons.lang3.StringUtils;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * What has been said since a run's first answer, in order. Earlier answers, with the messages about
 * them and the reason for each new pass, stand before the latest answer, and the rest after it.
 */
final class Exchanges {
  private static final double LIKELY_HEIGHT = 220;

  private final VBox before = Views.styled(new VBox(), "exchanges");
  private final VBox after = Views.styled(new VBox(), "exchanges");
  private final Turn turn;
  private final Map<CallKey, Slot<ExchangeView>> said = new LinkedHashMap<>();
  private final List<MarkdownView> earlier = new ArrayList<>();
  private int pass = 1;

  Exchanges(Turn turn) {
    this.turn = turn;
  }

  Node before() {
    return before;
  }

  Node after() {
    return after;
  }

  void show(RunSnapshot snapshot) {
    PanelState run = snapshot.run();
    for (Conversation.Exchange exchange : Conversation.of(run)) {
      if (!said.containsKey(exchange.call())) {
        advance(run, exchange.call().pass());
        add(exchange);
      }
    }
    advance(run, run.pass());
    views().forEach(view -> view.show(snapshot));
    Stream.of(before, after).forEach(box -> Views.show(box, !box.getChildren().isEmpty()));
  }

  private void add(Conversation.Exchange exchange) {
    Slot<ExchangeView> slot =
        new Slot<>(
            LIKELY_HEIGHT,
            place -> place.fill(new ExchangeView(turn, exchange)),
            view -> {
              view.dispose();
              return true;
            });
    said.put(exchange.call(), slot);
    after.getChildren().add(slot);
  }

  private void advance(PanelState run, int to) {
    for (; pass < to; pass++) {
      Pass next = run.laterPasses().get(pass - 1);
      if (!next.earlierAnswer().isEmpty()) {
        before.getChildren().add(folded(run, next));
      }
      before.getChildren().addAll(List.copyOf(after.getChildren()));
      Label why = Views.wrapped(StringUtils.capitalize(next.why()), "event");
      why.setGraphic(new FontIcon(Feather.ROTATE_CW));
      before.getChildren().add(Views.styled(new VBox(why), "said"));
    }
  }

  private Node folded(PanelState run, Pass next) {
    Fold line =
        new Fold(
            "earlierAnswer-" + (next.number() - 1),
            () -> {
              MarkdownView text = turn.text(_ -> {});
              text.setText(new CallText(run).block(next.earlierAnswer()));
              earlier.add(text);
              return text;
            });
    line.entitle(Messages.get("thread.earlier", next.number() - 1), next.earlierOutcome());
    return Views.styled(new VBox(line), "details");
  }

  /** The last message, if nothing has come after it. */
  Optional<Slot<ExchangeView>> lastMessage() {
    return said.values().stream()
        .reduce((_, later) -> later)
        .filter(slot -> after.equals(slot.getParent()));
  }

  /** The line that says why the latest pass was made. */
  Optional<Node> lastPass() {
    return before.getChildren().stream().reduce((_, later) -> later);
  }

  Optional<Slot<ExchangeView>> of(CallKey call) {
    return Optional.ofNullable(said.get(call));
  }

  private Stream<ExchangeView> views() {
    return said.values().stream().flatMap(slot -> slot.view().stream());
  }

  void dispose() {
    views().forEach(ExchangeView::dispose);
    earlier.forEach(MarkdownView::dispose);
  }
}
