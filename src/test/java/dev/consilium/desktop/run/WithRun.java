package dev.consilium.desktop.run;

import static java.util.stream.Collectors.joining;

import dev.consilium.PanelRequest;
import dev.consilium.desktop.WithUiThread;
import dev.consilium.desktop.markdown.Piece;
import dev.consilium.panel.PanelRun;
import dev.consilium.panel.PanelState;
import dev.consilium.support.Markdown;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** Stands in for the shell: it opens a run's view models, and again whenever the run goes on. */
abstract class WithRun extends WithUiThread {
  protected static final String SESSION = "session";

  protected final BlockingQueue<TextPrompt> prompts = new LinkedBlockingQueue<>();
  protected final BlockingQueue<PanelRun> continuations = new LinkedBlockingQueue<>();
  protected RunViewModel run;
  protected SteeringViewModel steering;
  protected QuestionsViewModel questions;

  protected PanelRun start() {
    PanelRun live = consilium().consult(PanelRequest.of("Shard?"));
    open(live.state(), live);
    return live;
  }

  /** Opens a run from the store once it has ended. */
  protected PanelState openEnded() {
    PanelState ended = consilium().consult(PanelRequest.of("Shard?")).await();
    open(ended, null);
    return ended;
  }

  protected void open(PanelState stored, @Nullable PanelRun live) {
    ui(
        () -> {
          run =
              new RunViewModel(
                  consilium().runs(),
                  consilium().sessions(),
                  background,
                  stored,
                  live,
                  continuations::add);
          steering =
              new SteeringViewModel(
                  run,
                  consilium().runs(),
                  consilium().decisions(),
                  drafts(),
                  background,
                  SESSION,
                  prompts::add);
          questions =
              new QuestionsViewModel(run, consilium().runs(), drafts(), background, SESSION);
        });
  }

  /** Waits for an action to set the run going, opens that, and waits for its end. */
  protected PanelState untilContinued() throws InterruptedException {
    PanelRun live = continuations.take();
    open(live.state(), live);
    return live.await();
  }

  protected void answerPrompt(String text) throws InterruptedException {
    TextPrompt prompt = prompts.take();
    ui(
        () -> {
          prompt.text().set(text);
          prompt.send().run();
        });
  }

  /**
   * Holds the run at the chair's review, with every expert's review in, until the result is run.
   */
  protected Runnable holdAfterReviews() {
    CompletableFuture<Void> go = provider.holdsAfterReviews();
    return () -> go.complete(null);
  }

  protected void untilReviewed() {
    eventually(
        () ->
            !provider.asked("meta").isEmpty() && run.snapshot().run().findings().all().size() == 9);
  }

  protected RunSnapshot snapshot() {
    return read(run::snapshot);
  }

  protected RunHeader header() {
    return updated(run.header());
  }

  protected Trouble trouble() {
    return updated(run.trouble());
  }

  protected <T> T updated(ObservableValue<T> value) {
    return read(
        () -> {
          run.update(run.snapshot());
          return value.getValue();
        });
  }

  protected AnswerViewModel.Content answer() {
    return new AnswerViewModel(snapshot()).update(snapshot(), false);
  }

  protected List<Piece> answer(Aspect aspect) {
    return aspect.pieces(snapshot().answered(), Folds.CLOSED);
  }

  protected List<Aspect> offered() {
    return Stream.of(Aspect.values())
        .filter(each -> each.isOffered(snapshot().answered()))
        .toList();
  }

  protected static String words(AnswerViewModel.Content content) {
    return words(content.pieces());
  }

  /** Their Markdown and remarks, with a change as {@code before => after}. */
  protected static String words(List<Piece> pieces) {
    return Markdown.join(
        pieces.stream()
            .map(
                piece ->
                    switch (piece) {
                      case Piece.Prose prose -> prose.markdown();
                      case Piece.Tracked tracked -> tracked.before() + " => " + tracked.after();
                      case Piece.Note note ->
                          note.phrases().stream().map(Piece.Phrase::text).collect(joining());
                      case Piece.Fold fold -> fold.text();
                    }));
  }
}
