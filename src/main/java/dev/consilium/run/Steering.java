package dev.consilium.run;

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

  Steering withAside(RunState run, Step step, String speaker, String question) {
    CallKey call =
        new CallKey(
            run.passes().current(),
            run.deliberation().lastRound().number(),
            step,
            speaker,
            "",
            asides.size() + 1);
    return new Steering(
        facts, Stream.concat(asides.stream(), Stream.of(new Aside(call, question))).toList());
  }

  public List<Aside> of(Step step) {
    return asides.stream().filter(aside -> aside.call().step() == step).toList();
  }
}
