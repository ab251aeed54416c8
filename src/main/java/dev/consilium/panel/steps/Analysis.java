package dev.consilium.panel.steps;

import dev.consilium.panel.PanelEvent;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Round;
import dev.consilium.panel.Step;
import dev.consilium.run.CallKey;
import dev.consilium.run.Progress;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Each expert answers alone. A seat whose analysis is lost is dropped until it is retried. */
final class Analysis extends Step {

  Analysis() {
    super("analysis", Progress.Phase.ANALYSE, ReplyForm.MARKDOWN, 1000);
  }

  @Override
  public Stream<CallKey> calls(PanelState run) {
    return run.spec().seats().stream().map(seat -> Solutions.analysisKey(seat.letter()));
  }

  @Override
  public Stream<CallKey> inputs(PanelState run, CallKey call) {
    return Steps.RESEARCH.turns(run, call.speaker()).stream();
  }

  @Override
  public List<PanelEvent> decide(PanelState run) {
    Round last = run.deliberation().lastRound();
    List<String> seats =
        calls(run).filter(call -> !run.lost().containsKey(call)).map(CallKey::speaker).toList();
    // A seat that rejoins has its say on every solution, so none keeps its votes.
    return seats.equals(last.seats())
        ? List.of()
        : List.of(
            new PanelEvent.RoundPlanned(
                Instant.now(), last.number(), last.pass(), seats, List.of()));
  }

  @Override
  public Optional<String> obstacle(PanelState run) {
    return calls(run)
        .map(run.lost()::get)
        .filter(Objects::nonNull)
        .findFirst()
        .filter(_ -> run.deliberation().lastRound().seats().size() < 2)
        .map(cause -> "Fewer than two experts could answer, so there is no panel. " + cause);
  }

  @Override
  public String ifLost(PanelState run, CallKey call) {
    return ", so the seat was dropped";
  }

  @Override
  public String doing() {
    return "Analysing";
  }
}
