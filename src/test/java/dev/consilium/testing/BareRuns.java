package dev.consilium.testing;

import dev.consilium.experts.Expert;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.models.ModelRef;
import dev.consilium.models.Provider;
import dev.consilium.run.Material;
import dev.consilium.run.Routing;
import dev.consilium.run.RunEvent;
import dev.consilium.run.RunSpec;
import dev.consilium.run.RunState;
import dev.consilium.run.Seat;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;

/** BareRuns built by hand, without a provider. */
public final class BareRuns {
  private static final List<Expert> EXPERTS = ExpertCatalog.builtIn().experts();
  private static final ModelRef MODEL = new ModelRef(Provider.ANTHROPIC, "claude-haiku-5-5");

  private BareRuns() {}

  public static RunState started(int experts, int rounds) {
    List<Seat> seats =
        IntStream.range(0, experts)
            .mapToObj(i -> new Seat(Character.toString('A' + i), EXPERTS.get(i), MODEL))
            .toList();
    return new RunState(
        new RunEvent.Started(
            Instant.EPOCH,
            new RunSpec(
                "run-0",
                "Shard?",
                seats,
                MODEL,
                rounds,
                new BigDecimal("0.8"),
                Material.NONE,
                new Routing(List.of(), List.of()))));
  }
}
