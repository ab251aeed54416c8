package dev.consilium.panel;

import dev.consilium.run.CallKey;
import dev.consilium.sessions.Disposition;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What the user has added to a run since it started. Immutable.
 *
 * @param answers the user's latest answer to each of the panel's questions; they are also facts
 * @param checked the assumptions that the user has found to hold
 */
public record Steering(
    List<String> facts,
    Map<String, String> answers,
    List<Aside> asides,
    Disposition disposition,
    Set<String> checked) {
  static final Steering NONE =
      new Steering(List.of(), Map.of(), List.of(), Disposition.NONE, Set.of());

  /**
   * A message to the chair or one expert, a plain call for comparison, or an answer that is to be
   * judged.
   *
   * @param passage the words that a message is about, if the user selected any
   */
  public record Aside(CallKey call, String question, String passage) {
    public Aside {
      passage = Objects.toString(passage, "");
    }
  }

  Steering with(PanelEvent.FactAdded fact) {
    String question = fact.question();
    Map<String, String> answered = new HashMap<>(answers);
    if (question != null) {
      answered.put(question, fact.text());
    }
    String text = question == null ? fact.text() : question + " → " + fact.text();
    return new Steering(
        Stream.concat(facts.stream(), Stream.of(text)).toList(),
        Map.copyOf(answered),
        asides,
        disposition,
        checked);
  }

  Steering withAside(Aside aside) {
    return new Steering(
        facts,
        answers,
        Stream.concat(asides.stream(), Stream.of(aside)).toList(),
        disposition,
        checked);
  }

  Steering with(Disposition recorded) {
    return new Steering(facts, answers, asides, recorded, checked);
  }

  Steering with(PanelEvent.AssumptionChecked check) {
    Set<String> now = new HashSet<>(checked);
    var _ = check.holds() ? now.add(check.assumption()) : now.remove(check.assumption());
    return new Steering(facts, answers, asides, disposition, Set.copyOf(now));
  }

  public List<Aside> of(Step step) {
    return asides.stream().filter(aside -> step.is(aside.call())).toList();
  }
}
