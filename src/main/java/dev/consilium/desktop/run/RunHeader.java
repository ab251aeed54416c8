package dev.consilium.desktop.run;

import static java.util.stream.Collectors.toSet;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.panel.PanelState;
import dev.consilium.run.Progress;
import dev.consilium.support.Words;
import java.util.List;
import java.util.Set;

/** What the top of a run's page says and offers. */
record RunHeader(
    List<Phase> phases, String meter, boolean canStop, boolean canAddFact, boolean hasAnswer) {
  enum State {
    AHEAD,
    ACTIVE,
    DONE
  }

  /** Several can be active at once. */
  record Phase(State state, String description) {}

  /** Only the window that is working on a run can stop it or add to it. */
  static RunHeader of(RunSnapshot snapshot, boolean isOurs) {
    PanelState run = snapshot.run();
    Progress progress = Progress.of(run);
    Set<Progress.Phase> active =
        snapshot.active().map(call -> run.step(call).phase()).collect(toSet());
    boolean canStop = isOurs && snapshot.isRunning();
    return new RunHeader(
        progress.stages().stream().map(stage -> phase(stage, active)).toList(),
        Messages.get(
            "run.meter",
            progress.round(),
            run.mostRounds(),
            Words.clock(run.elapsed()),
            run.bill().cost()),
        canStop,
        canStop && !run.isConcluded(),
        snapshot.hasAnswer());
  }

  private static Phase phase(Progress.Stage stage, Set<Progress.Phase> active) {
    State state =
        active.contains(stage.phase()) ? State.ACTIVE : stage.isDone() ? State.DONE : State.AHEAD;
    return new Phase(state, stage.toString());
  }
}
