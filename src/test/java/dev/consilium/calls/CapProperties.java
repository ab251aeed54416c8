package dev.consilium.calls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.consilium.Consilium;
import dev.consilium.PanelRequest;
import dev.consilium.models.Connection;
import dev.consilium.models.Connections;
import dev.consilium.models.Price;
import dev.consilium.panel.PanelState;
import dev.consilium.support.LimitException;
import dev.consilium.testing.Act;
import dev.consilium.testing.Asked;
import dev.consilium.testing.FakeProvider;
import dev.consilium.testing.Meter;
import dev.consilium.testing.Replies;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.commons.io.FileUtils;

/** Whole runs against a provider that keeps its own bill. */
class CapProperties {
  private static final List<Act.Ending> FAULTS =
      List.of(Act.Ending.CUT, Act.Ending.DROP, Act.Ending.STREAM_ERROR, Act.Ending.REFUSAL);

  @Property(seed = "12", tries = 20, shrinking = ShrinkingMode.OFF)
  void theBillNeverPassesALimitAndASoundProviderGivesAnAnswer(@ForAll long seed) throws Exception {
    Random random = new Random(seed);
    Price price = new Price(random.nextDouble(0.1, 8), null, null, random.nextDouble(2, 40), null);
    int longest = List.of(0, 3000, 12_000, 30_000, 100_000).get(random.nextInt(5));
    boolean faulty = random.nextInt(3) == 0;
    double fullReplies = random.nextDouble(1, 16);
    double limit = fullReplies * 32_000 * price.output() / 1e6;
    Meter meter = new Meter(_ -> price);
    meter.charactersPerToken = random.nextDouble(2, 5);
    meter.caches = false;
    // Drawn for each request, so that the order of arrival changes nothing.
    Map<String, Integer> attempts = new HashMap<>();
    Function<Asked, Random> dice =
        asked -> {
          String call = asked.step() + asked.expert() + asked.solution();
          return new Random(
              new Random(seed + call.hashCode() * 31L + attempts.merge(call, 1, Integer::sum))
                  .nextLong());
        };
    meter.reasoning = asked -> dice.apply(asked).nextInt(longest / 2, longest + 1);
    meter.ending = asked -> faulty ? pick(dice.apply(asked)) : Act.Ending.FINISH;
    String verdict = random.nextBoolean() ? "APPROVE" : "OBJECT";
    meter.text =
        asked ->
            switch (asked.step()) {
              case "vote" -> Replies.vote(asked, verdict, "Reason.");
              case "resolution" ->
                  Replies.json(Replies.reply("Cheaper.").put("choice", asked.solution()));
              default -> Replies.usual(asked);
            };

    Path home = Files.createTempDirectory("cap");
    try (FakeProvider provider = new FakeProvider()) {
      provider.on(_ -> true, meter);
      Connection vendor = Connections.KNOWN.all().get(random.nextInt(3));
      Map<String, String> environment = provider.environment(home, vendor.id());
      environment.put(vendor.modelSetting().name(), "priced");
      provider.lists("models", 200, "'data':[{'id':'priced'}]");
      environment.put("CONSULT_PRICES", "priced=" + price.input() + "/" + price.output());
      boolean daily = random.nextInt(4) == 0;
      environment.put("CONSULT_MAX_COST", daily ? "999" : "" + limit);
      environment.put("CONSULT_MAX_COST_PER_DAY", daily ? "" + limit : "999");
      PanelRequest request =
          PanelRequest.of("Shard? " + "Orders grow. ".repeat(random.nextInt(400)))
              .experts(random.nextBoolean() ? "essentials" : "full_stack")
              .rounds(1 + random.nextInt(3));
      try (Consilium consilium = Consilium.open(environment)) {
        PanelState run = consilium.consult(request).await();

        assertThat(meter.dollars()).isLessThanOrEqualTo(limit);
        // A run that fails stops its calls. They count by their time, but this meter bills at once.
        boolean mayHaveStoppedCalls = !run.status().isAnswered() && run.bill().usage().estimated();
        assertThat(run.bill().counted())
            .isBetween(mayHaveStoppedCalls ? 0 : meter.dollars() - 1e-9, limit);
        assertThat(consilium.spending().dollars()).isCloseTo(run.bill().counted(), within(1e-6));
        if (!faulty && longest <= 30_000 && fullReplies >= 6) {
          assertThat(run.status().isAnswered()).as(run.reason()).isTrue();
        }
      } catch (LimitException refused) {
        assertThat(refused).hasMessageContaining("would do");
        assertThat(provider.asked()).isEmpty();
      }
    } finally {
      FileUtils.deleteQuietly(home.toFile());
    }
  }

  private static Act.Ending pick(Random dice) {
    return dice.nextInt(6) == 0 ? FAULTS.get(dice.nextInt(FAULTS.size())) : Act.Ending.FINISH;
  }
}
