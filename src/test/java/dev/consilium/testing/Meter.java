package dev.consilium.testing;

import dev.consilium.models.Price;
import dev.consilium.models.Usage;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/** Replies and bills as a provider does, and keeps the true bill, which the client never sees. */
public final class Meter implements Function<Asked, Act> {
  public static final Price HAIKU =
      new Price(0.1, 0.01, 0.125, 0.5, new Price.Surcharge(100_000, 5, 5));
  public static final Price SONNET = new Price(2, 0.1, 2.5, 10, null);
  public static final Price OPUS = new Price(4, 0.2, 5.0, 20, null);

  private static final Map<String, Integer> LENGTHS =
      Map.of(
          "analysis",
          1000,
          "review",
          400,
          "amendment",
          400,
          "meta",
          500,
          "resolution",
          500,
          "vote",
          150,
          "draft",
          900,
          "synthesis",
          950,
          "notes",
          600,
          "signoff",
          120);

  public ToIntFunction<Asked> reasoning = _ -> 0;
  public Function<Asked, Act.Ending> ending = _ -> Act.Ending.FINISH;
  public Function<Asked, String> text = Replies::usual;
  public double charactersPerToken = 4;
  public boolean caches = true;

  private final Function<String, Price> prices;
  private final Set<String> cached = new HashSet<>();
  private double dollars;

  public Meter(Function<String, Price> prices) {
    this.prices = prices;
  }

  public synchronized double dollars() {
    return dollars;
  }

  @Override
  public synchronized Act apply(Asked asked) {
    long input = (long) (asked.prompt().length() / charactersPerToken);
    long shared = caches ? input - (long) (asked.task().length() / charactersPerToken) : 0;
    boolean writes = cached.add(asked.model() + asked.step().matches(Replies.PROSE_STEPS));
    int thought = Math.min(reasoning.applyAsInt(asked), asked.outputLimit());
    int wanted = thought + LENGTHS.getOrDefault(asked.step(), 300);
    int output = Math.min(wanted, asked.outputLimit());
    Usage usage =
        new Usage(input, writes ? 0 : shared, writes ? shared : 0, output, thought, false);
    dollars += prices.apply(asked.model()).of(usage);
    return new Act.Say(
        text.apply(asked),
        output < wanted ? Act.Ending.LENGTH : ending.apply(asked),
        usage,
        Duration.ZERO);
  }
}
