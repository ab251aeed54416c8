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
 * @param dispositions each that the decision has had, oldest first
 * @param checked the assumptions that the user has found to hold
 */
public record Steering(
    List<String> facts,
    Map<String, String> answers,
    List<Aside> asides,
    List<Disposition> dispositions,
    Set<String> checked) {
  static final Steering NONE =
      new Steering(List.of(), Map.of(), List.of(), List.of(Disposition.NONE), Set.of());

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
        dispositions,
        checked);
  }

  /** The fact that replaces an assumption. */
  public static String correction(String assumption, String truth) {
    return "The assumption \"" + assumption + "\" is wrong. In fact: " + truth;
  }

  /** A model may go on listing an assumption that the user has corrected. */
  public boolean hasCorrected(String assumption) {
    return facts.stream().anyMatch(fact -> fact.startsWith(correction(assumption, "")));
  }

  public Disposition disposition() {
    return dispositions.getLast();
  }

  /** As it was before a later decision superseded it. */
  public Disposition ownDisposition() {
    return dispositions.stream().filter(each -> each.supersededBy().isEmpty()).toList().getLast();
  }

  Steering withAside(Aside aside) {
    return new Steering(
        facts,
        answers,
        Stream.concat(asides.stream(), Stream.of(aside)).toList(),
        dispositions,
        checked);
  }

  Steering with(Disposition recorded) {
    return new Steering(
        facts,
        answers,
        asides,
        Stream.concat(dispositions.stream(), Stream.of(recorded)).toList(),
        checked);
  }

  Steering with(PanelEvent.AssumptionChecked check) {
    Set<String> now = new HashSet<>(checked);
    var _ = check.holds() ? now.add(check.assumption()) : now.remove(check.assumption());
    return new Steering(facts, answers, asides, dispositions, Set.copyOf(now));
  }

  public List<Aside> of(Step step) {
    return asides.stream().filter(aside -> step.is(aside.call())).toList();
  }
}
