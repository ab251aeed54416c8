package dev.consilium.testing;

import dev.consilium.experts.Expert;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.models.ModelRef;
import dev.consilium.panel.PanelEvent;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.steps.Steps;
import dev.consilium.run.Agenda;
import dev.consilium.run.Material;
import dev.consilium.run.RunSpec;
import dev.consilium.seats.Routing;
import dev.consilium.seats.Seat;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Runs built by hand, without a provider. */
public final class BareRuns {
  private static final List<Expert> EXPERTS = ExpertCatalog.builtIn().experts();
  private static final ModelRef MODEL = new ModelRef("anthropic", "claude-haiku-5-5");

  private BareRuns() {}

  public static PanelState started(int experts, int rounds) {
    return started(experts, rounds, List.of(), false);
  }

  public static PanelState started(int experts, int rounds, List<String> options, boolean lean) {
    List<Seat> seats =
        IntStream.range(0, experts)
            .mapToObj(i -> new Seat(Character.toString('A' + i), EXPERTS.get(i), MODEL))
            .toList();
    return Steps.start(
        new RunSpec(
                "run-0",
                "Shard?",
                seats,
                MODEL,
                rounds,
                new BigDecimal("0.8"),
                Material.NONE,
                new Routing(List.of(), List.of()),
                new Agenda(options, Map.of(), lean))
            .quickened());
  }

  /** With what the rules decide because of {@code event}. */
  public static PanelState after(PanelState run, PanelEvent event) {
    PanelState next = run.after(event);
    return next.after(run.graph().consequences(next, event));
  }
}
