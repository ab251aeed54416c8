package dev.consilium.run;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What the user's later actions have fixed about a run's rounds. Immutable.
 *
 * @param later the passes after the first
 * @param rounds how many rounds there are, once there is a later pass; until then the votes decide
 * @param joined the round in which each retried seat rejoined
 */
public record Passes(List<Pass> later, int rounds, Map<String, Integer> joined) {
  static final Passes FIRST = new Passes(List.of(), 0, Map.of());

  public int current() {
    return later.size() + 1;
  }

  /** The pass that a round's calls belong to. */
  int of(int round) {
    return later.stream()
        .filter(pass -> pass.opensRound() == round)
        .mapToInt(Pass::number)
        .findFirst()
        .orElse(1);
  }

  /** A round that the user asked for looks at every solution again. */
  boolean wasAskedFor(int round) {
    return of(round) > 1;
  }

  public int joinedIn(String seat) {
    return joined.getOrDefault(seat, 1);
  }

  Passes next(RunState before, String why, boolean addsRound) {
    int last = before.deliberation().lastRound().number() + (addsRound ? 1 : 0);
    Pass pass =
        new Pass(
            current() + 1,
            why,
            addsRound ? last : 0,
            Outcome.headline(before),
            before.deliberation().answer().orElse(""));
    return new Passes(Stream.concat(later.stream(), Stream.of(pass)).toList(), last, joined);
  }

  Passes rejoining(String seat) {
    Map<String, Integer> now = new HashMap<>(joined);
    now.put(seat, rounds);
    return new Passes(later, rounds, now);
  }
}
