package dev.consilium.panel;

import dev.consilium.run.CallKey;
import java.util.List;
import java.util.stream.Stream;

/** What the user has added to a run since it started. Immutable. */
public record Steering(List<String> facts, List<Aside> asides) {
  static final Steering NONE = new Steering(List.of(), List.of());

  /** A question to one expert or, with no question, a plain call for comparison. */
  public record Aside(CallKey call, String question) {}

  Steering withFact(String fact) {
    return new Steering(Stream.concat(facts.stream(), Stream.of(fact)).toList(), asides);
  }

  Steering withAside(Aside aside) {
    return new Steering(facts, Stream.concat(asides.stream(), Stream.of(aside)).toList());
  }

  public List<Aside> of(Step step) {
    return asides.stream().filter(aside -> step.is(aside.call())).toList();
  }
}
