package dev.consilium.panel;

import dev.consilium.run.CallKey;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What the user has added to a run since it started. Immutable.
 *
 * @param answers the user's latest answer to each of the panel's questions; they are also facts
 */
public record Steering(List<String> facts, Map<String, String> answers, List<Aside> asides) {
  static final Steering NONE = new Steering(List.of(), Map.of(), List.of());

  /** A question to one expert, a plain call for comparison, or an answer that is to be judged. */
  public record Aside(CallKey call, String question) {}

  Steering with(PanelEvent.FactAdded fact) {
    String question = fact.question();
    Map<String, String> answered = new HashMap<>(answers);
    if (question != null) {
      answered.put(question, fact.text());
    }
    String text = question == null ? fact.text() : question + " → " + fact.text();
    return new Steering(
        Stream.concat(facts.stream(), Stream.of(text)).toList(), Map.copyOf(answered), asides);
  }

  Steering withAside(Aside aside) {
    return new Steering(facts, answers, Stream.concat(asides.stream(), Stream.of(aside)).toList());
  }

  public List<Aside> of(Step step) {
    return asides.stream().filter(aside -> step.is(aside.call())).toList();
  }
}
