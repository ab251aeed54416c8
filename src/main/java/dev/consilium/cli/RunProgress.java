package dev.consilium.cli;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import dev.consilium.models.Activity;
import dev.consilium.panel.PanelEvent;
import dev.consilium.panel.PanelRun;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.steps.Steps;
import dev.consilium.report.OutcomeText;
import dev.consilium.report.StreamingText;
import dev.consilium.run.CallKey;
import dev.consilium.run.Progress;
import dev.consilium.run.RunEvent;
import dev.consilium.run.RunListener;
import dev.consilium.run.RunSpec;
import dev.consilium.run.RunState;
import dev.consilium.support.Words;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Tells standard error how a run is going: a line for each call, and a live one on a terminal. */
final class RunProgress implements RunListener {
  private static final String SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
  private static final int PREVIEW = 60;

  private final Terminal terminal;
  private final FirstTakeEcho echo;
  private volatile @Nullable RunSpec spec;

  RunProgress(Terminal terminal) {
    this.terminal = terminal;
    echo = new FirstTakeEcho(terminal);
  }

  /** Blocks until the run has ended. */
  PanelState follow(PanelRun run) {
    RunSpec started = run.state().spec();
    spec = started;
    echo.tell(
        "%s: %s; chaired by %s"
            .formatted(
                started.id(),
                started.seats().stream()
                    .map(s -> s.expert().label() + " (" + s.model().shortName() + ")")
                    .collect(joining(", ")),
                started.chair().shortName()));
    return await(terminal, run);
  }

  /** Blocks until the run has ended, with a live line on a terminal. */
  static PanelState await(Terminal terminal, PanelRun run) {
    CompletableFuture<PanelState> result = run.result();
    if (terminal.isLive()) {
      for (int frame = 0; !result.isDone(); frame++) {
        terminal.status(SPINNER.charAt(frame % SPINNER.length()) + " " + statusLine(run));
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(80));
      }
      terminal.clearStatus();
    }
    return result.join();
  }

  private static String statusLine(PanelRun run) {
    PanelState state = run.state();
    Progress progress = Progress.of(state);
    String words =
        run.activity().entrySet().stream()
            .sorted(comparing(call -> !state.step(call.getKey()).goesFirst()))
            .map(call -> StreamingText.of(state.step(call.getKey()), call.getValue().text()))
            .filter(text -> !text.isBlank())
            .findFirst()
            .map(text -> " · " + StringUtils.right(text, PREVIEW))
            .orElse(
                run.activity().values().stream().anyMatch(Activity::thinking) ? " · thinking" : "");
    if (state.isFinal()) {
      return "Replying" + words;
    }
    return "%s · round %d of %d · %s · %s%s"
        .formatted(
            progress.current(),
            progress.round(),
            state.mostRounds(),
            Words.clock(state.elapsed()),
            state.bill().cost(),
            words);
  }

  @Override
  public void onText(CallKey call, String piece) {
    if (Steps.DRAFT.is(call) && terminal.isLive()) {
      echo.write(piece);
    }
  }

  @Override
  public void onEvent(RunEvent event, RunState state) {
    if (event instanceof PanelEvent.Drafted
        || event instanceof PanelEvent.Ended
        || (event instanceof PanelEvent.Lost lost && Steps.DRAFT.is(lost.call()))) {
      echo.end();
    }
    String line =
        switch (event) {
          case PanelEvent.Finished done ->
              OutcomeText.describe(state.spec(), done.call()) + done.reply().gist();
          case PanelEvent.Lost lost ->
              OutcomeText.describe(state.spec(), lost.call()) + " was lost. " + lost.reason();
          case PanelEvent.Noted note -> note.text();
          default -> "";
        };
    if (!line.isEmpty()) {
      echo.tell("%5s  %s".formatted(Words.clock(state.elapsed()), line));
    }
  }

  @Override
  public void onRetry(CallKey call, String reason, Duration delay) {
    RunSpec known = spec;
    if (Steps.DRAFT.is(call)) {
      echo.end();
    }
    echo.tell(
        "       %s: retrying in %d s. %s"
            .formatted(
                known == null ? "A call" : OutcomeText.describe(known, call),
                Math.ceilDiv(delay.toMillis(), 1000),
                reason));
  }
}
