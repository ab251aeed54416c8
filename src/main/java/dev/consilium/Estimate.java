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
  static Estimate of(PanelPlan plan, ModelAccess models, double cap) {
    PanelState start = Steps.start(plan.spec());
    Workload workload = new Workload(plan.shared());
    Bill least = models.forecast(workload.remaining(start, true));
    Optional<ModelRef> embedded =
        plan.spec().models().stream().filter(models::isEmbedded).findFirst();
    List<String> notes =
        Stream.of(plan.notes().stream(), embedded.map(_ -> LocalModel.CAUTION).stream())
            .flatMap(lines -> lines)
            .toList();
    return new Estimate(
        plan.spec(),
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
