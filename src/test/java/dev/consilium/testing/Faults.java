package dev.consilium.testing;

import dev.consilium.support.Words;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Every way in which a provider can let a call down. */
public final class Faults {
  public static final Map<String, Act> ALL =
      new TreeMap<>(
          Map.of(
              "rate_limit",
              Act.fail(429, "Rate limit reached"),
              "overloaded",
              Act.fail(529, "Overloaded"),
              "quota",
              Act.fail(429, "insufficient_quota"),
              "daily_quota",
              Act.fail(429, "RequestsPerDay"),
              "bad_key",
              Act.fail(401, "Bad key " + String.join(" or ", FakeProvider.KEYS.values())),
              "unknown_model",
              Act.fail(404, "No model"),
              "overflow",
              Act.fail(400, "prompt is too long"),
              "garbage",
              Act.say("Not JSON."),
              "empty",
              Act.say("")));

  static {
    EnumSet.complementOf(EnumSet.of(Act.Ending.FINISH))
        .forEach(ending -> ALL.put(Words.lower(ending), Act.end(ending)));
  }

  public static final Set<String> FATAL =
      Set.of("quota", "daily_quota", "bad_key", "unknown_model", "overflow");

  private Faults() {}
}
