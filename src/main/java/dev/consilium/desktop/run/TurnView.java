package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.LazyView;
import dev.consilium.desktop.kit.Scroller;
import dev.consilium.desktop.kit.Slot;
import dev.consilium.panel.PanelRun;
import dev.consilium.panel.PanelState;
import dev.consilium.report.Snippet;
import dev.consilium.run.CallKey;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** One run in the thread, live or stored: its problem, its answer and what was said about that. */
final class TurnView extends VBox {
  private static final double GAP = 16;

  private final Turn turn;
  private final Scroller page;
  private final ProblemPane problem;
  private final AnswerPane answer;
  private final AnswerDetails details;
  private final NextSteps steps;
  private final Exchanges exchanges;
  private final LazyView<TroubleBar> trouble;
  private final PollingPainter painter;
  private boolean isActive;

  /** {@code onProcess} is asked to show how the panel came to this answer. */
  TurnView(Turn turn, Scroller page, Consumer<TurnView> onProcess) {
    this.turn = turn;
    this.page = page;
    RunViewModel run = turn.run();
    getStyleClass().add("turn");
    problem = new ProblemPane(turn);
    answer = new AnswerPane(turn, () -> onProcess.accept(this));
    details = new AnswerDetails(turn);
    steps = new NextSteps(turn, answer.model());
    exchanges = new Exchanges(turn);
    trouble = TroubleBar.whenNeeded(run);
    getChildren()
        .addAll(problem, exchanges.before(), answer, details, steps, exchanges.after(), trouble);
    List<Consumer<RunSnapshot>> parts =
        List.of(run::update, this::paintAnswer, this::paintDetails, exchanges::show);
    parts.forEach(part -> part.accept(run.snapshot()));
    painter =
        new PollingPainter(
            run,
            Stream.concat(parts.stream(), Stream.of(this::prepareDetails))
                .map(run::painting)
                .toList());
    run.readBacklinks();
    provisional().subscribe((_, isProvisional) -> replaced(isProvisional));
  }

  private void paintAnswer(RunSnapshot snapshot) {
    answer.show(snapshot);
    if (!isActive && waiting().getValue().isPresent()) {
      answer.model().readAnswer();
      answer.show(snapshot);
    }
  }

  private void paintDetails(RunSnapshot snapshot) {
    details.show(snapshot, provisional().getValue());
    steps.show(snapshot);
  }

  private void prepareDetails(RunSnapshot snapshot) {
    if (snapshot.isRunning()) {
      details.prepare();
    }
  }

  /** Whoever had the older text before them starts the answer at its top. */
  private void replaced(boolean isProvisional) {
    if (!isProvisional) {
      turn.questions().makeRoom();
      if (isActive && page.inView(this) > 0) {
        revealAnswer();
      }
    }
  }

  Turn turn() {
    return turn;
  }

  /** True while it shows a first take or an earlier answer. */
  ObservableValue<Boolean> provisional() {
    return answer.model().provisional();
  }

  ObservableValue<Optional<Banner>> waiting() {
    return answer.waiting();
  }

  /** Makes this the turn that the page's bars are for, and returns its trouble bar to be pinned. */
  Node activate() {
    isActive = true;
    return trouble;
  }

  /** With no bar to offer its answer, it shows that as soon as there is one. */
  void deactivate() {
    isActive = false;
    getChildren().add(trouble);
    painter.repaint();
  }

  void scrolled() {
    answer.scrolled();
  }

  /** Goes on with the run as it is now. A message or a pass that is new comes into view. */
  void follow(PanelState state, @Nullable PanelRun live) {
    Optional<Slot<ExchangeView>> message = exchanges.lastMessage();
    Optional<Node> pass = exchanges.lastPass();
    if (state.isFinal()) {
      // A message is about the answer, so that takes the place of a first take that was kept.
      answer.model().readAnswer();
    }
    turn.run().follow(state, live);
    painter.repaint();
    exchanges.show(turn.run().snapshot());
    if (!exchanges.lastPass().equals(pass)) {
      exchanges.lastPass().ifPresent(line -> page.begin(line, GAP));
    } else if (!exchanges.lastMessage().equals(message)) {
      exchanges.lastMessage().ifPresent(this::revealMessage);
    } else if (page.inView(this) == 0) {
      reveal();
    }
  }

  /** Opens on what is being written, or else on the answer. */
  void reveal() {
    RunSnapshot now = turn.run().snapshot();
    if (provisional().getValue()) {
      page.begin(exchanges.lastPass().orElse(this), GAP);
    } else if (now.isRunning() && exchanges.lastMessage().isPresent()) {
      revealMessage(exchanges.lastMessage().get());
    } else {
      revealAnswer();
    }
  }

  private void revealMessage(Slot<ExchangeView> message) {
    message.ask();
    page.reveal(message, GAP);
  }

  private void revealAnswer() {
    page.reveal(answer, GAP);
  }

  Node unfold(Snippet match) {
    CallKey call = match.call();
    return switch (match.place()) {
      case PROBLEM -> problem.bubble().opened();
      case MESSAGE, REPLY ->
          call == null
              ? details.open(Aspect.STEERING).<Node>map(line -> line).orElse(this)
              : exchanges.of(call).map(this::opened).orElse(this);
      case ANSWER, PROCESS, ROOM -> answer;
    };
  }

  private Node opened(Slot<ExchangeView> exchange) {
    revealMessage(exchange);
    exchange.view().ifPresent(view -> view.message().opened());
    return exchange;
  }

  void readAnswer() {
    answer.model().readAnswer();
    RunSnapshot now = turn.run().snapshot();
    paintAnswer(now);
    paintDetails(now);
    revealAnswer();
  }

  void seeChanges() {
    readAnswer();
    details.open(Aspect.CHANGES).ifPresent(line -> page.reveal(line, GAP));
  }

  void revealQuestions() {
    turn.questions().open().set(true);
    page.bring(details.questions(), details.questions()::getLayoutBounds);
  }

  void dispose() {
    painter.dispose();
    problem.bubble().dispose();
    answer.dispose();
    details.dispose();
    exchanges.dispose();
  }
}
