package dev.consilium.planning;

import dev.consilium.calls.Forecast;
import dev.consilium.experts.Expert;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.models.Connections;
import dev.consilium.models.ModelRef;
import dev.consilium.models.ModelTraits;
import dev.consilium.models.Usage;
import dev.consilium.panel.Workload;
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

/** Three experts and one round on a short problem, with a small model. */
public final class UsualRun {
  private static final int SHARED_TOKENS = 500;

  private UsualRun() {}

  public static Usage usage() {
    ModelRef model = Connections.KNOWN.embedded().model("");
    List<Expert> experts = ExpertCatalog.builtIn().select(ExpertCatalog.DEFAULT_SET);
    List<Seat> seats =
        IntStream.range(0, experts.size())
            .mapToObj(i -> new Seat(Character.toString('A' + i), experts.get(i), model))
            .toList();
    RunSpec spec =
        new RunSpec(
            "",
            "",
            seats,
            model,
            1,
            BigDecimal.ONE,
            Material.NONE,
            new Routing(List.of(), List.of()),
            new Agenda(List.of(), Map.of(), true));
    return Forecast.usage(
        new Workload(_ -> SHARED_TOKENS, SHARED_TOKENS).remaining(Steps.start(spec), true),
        ModelTraits.selfHosted(8192, false));
  }
}
