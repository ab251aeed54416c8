package dev.consilium;

import dev.consilium.models.Bill;
import dev.consilium.panel.PanelEvent;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reopening;
import dev.consilium.panel.Workload;
import dev.consilium.panel.steps.Conversation;
import dev.consilium.panel.steps.Solutions;
import dev.consilium.planning.ModelAccess;
import dev.consilium.planning.Reseating;
import java.util.List;
import java.util.function.Function;

/** What each way of taking a run further would probably cost. Nothing here calls a model. */
public final class RunPrices {
  private final Runs runs;
  private final RunLauncher launcher;

  RunPrices(Runs runs, RunLauncher launcher) {
    this.runs = runs;
    this.launcher = launcher;
  }

  /** What {@link Runs#reply} would probably cost. */
  public Bill ofReply(String id, String message) {
    return of(
        id, run -> Conversation.ask(Runs.answered(run), runs.addressee(run, message), message, ""));
  }

  /**
   * What one more round would probably cost, whether for a fact, a correction or an answer to the
   * panel.
   */
  public Bill ofRound(String id) {
    return of(id, run -> Reopening.addRound(Runs.answered(run), ""));
  }

  /** What {@link Runs#retrySeat} would probably cost, for a seat's letter or the chair. */
  public Bill ofRetry(String id, String speaker) {
    return of(id, run -> Reopening.retry(Runs.answered(run), speaker));
  }

  /** What {@link Runs#seat} would probably cost on a run that has its answer. */
  public Bill ofSeat(String id, String expert) {
    ModelAccess models = launcher.setup().access();
    return of(
        id,
        run -> {
          PanelEvent.Seated seated =
              Reseating.added(run.spec(), Runs.expertToSeat(expert, models), models);
          return Reopening.seat(
              Runs.answered(run), seated, Solutions.analysisKey(seated.seat().letter()));
        });
  }

  private Bill of(String id, Function<PanelState, List<PanelEvent>> reopening) {
    PanelState stored = launcher.archive().run(id);
    PanelState next = stored.after(reopening.apply(stored));
    ModelAccess models = launcher.setup().access();
    return models.forecast(new Workload(launcher.material(next, models)).remaining(next, true));
  }
}
