package dev.consilium;

import dev.consilium.calls.Forecast;
import dev.consilium.models.Bill;
import dev.consilium.models.ModelRef;
import dev.consilium.models.embedded.LocalModel;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Workload;
import dev.consilium.panel.steps.Steps;
import dev.consilium.planning.ModelAccess;
import dev.consilium.planning.PanelPlan;
import dev.consilium.run.RunSpec;
import dev.consilium.sessions.Session;
import dev.consilium.settings.Limits;
import dev.consilium.support.Words;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a request would do, worked out without calling a model. It allows for as much reasoning as
 * each model has done here before.
 *
 * @param least the bill if the panel agrees in its first round
 * @param most the bill if it uses every round and the chair must resolve
 * @param localTime how long the embedded model would take for {@code least}, if it is used
 * @param continues the session that it follows on from, if any
 * @param notes what the user should know before starting
 */
public record Estimate(
    RunSpec plan,
    Bill least,
    Bill most,
    double cap,
    Optional<Duration> localTime,
    Optional<Session> continues,
    List<String> notes) {
  /** {@code spentToday} counts against the day's limit. */
  static Estimate of(PanelPlan plan, ModelAccess models, double cap, double spentToday) {
    Workload workload = new Workload(plan.shared());
    PanelState brisk = Steps.start(plan.spec().quickened());
    // An early edit is paid for before the votes, and may be paid for twice.
    boolean isAmple =
        2 * models.forecast(workload.remaining(brisk, true)).counted()
            <= Math.min(cap, Limits.of(models.settings()).dayCost() - spentToday);
    PanelState start = isAmple ? brisk : Steps.start(plan.spec());
    Bill least = models.forecast(workload.remaining(start, true));
    Optional<ModelRef> embedded =
        plan.spec().models().stream().filter(models::isEmbedded).findFirst();
    List<String> notes =
        Stream.of(plan.notes().stream(), embedded.map(_ -> LocalModel.CAUTION).stream())
            .flatMap(lines -> lines)
            .toList();
    return new Estimate(
        start.spec(),
        least,
        models.forecast(workload.remaining(start, false)),
        cap,
        embedded.flatMap(
            model -> models.local().time(LocalModel.named(model.name()), least.usage())),
        plan.continues(),
        notes);
  }

  /** Such as "about $0.04", "$0.04 to $0.11", "free, about 6 minutes" or "price unknown". */
  public String cost() {
    if (most.hasUnknown()) {
      return "price unknown";
    }
    if (most.known() == 0) {
      return "free" + localTime.map(time -> ", " + Words.roughly(time)).orElse("");
    }
    return plan.maxRounds() == 1
        ? "about " + Words.dollars(least.known())
        : Words.dollars(least.known()) + " to " + Words.dollars(most.known());
  }

  /** Why the run would not be started, and what cap would do, if it cannot fit its cap. */
  public Optional<String> refusal() {
    return Forecast.refusal(least, cap, 0);
  }

  public boolean mayReachCap() {
    return most.counted() > cap;
  }
}
