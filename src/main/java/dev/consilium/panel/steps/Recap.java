package dev.consilium.panel.steps;

import static java.util.stream.Collectors.joining;

import dev.consilium.panel.PanelState;
import dev.consilium.run.Outcome;
import dev.consilium.sessions.Disposition;
import dev.consilium.support.Words;
import java.util.List;
import java.util.stream.Stream;

/**
 * What later turns hear of a run. It is kept beside the run's events, so that a long session need
 * not read them all for each turn.
 */
public record Recap(
    String problem, List<String> laterWords, String outcome, String answer, String objections) {
  public static final int OPENING = 320;

  public static Recap of(PanelState run) {
    return new Recap(
        run.spec().problem(),
        laterWords(run).toList(),
        Outcome.headline(run),
        answer(run),
        objections(run));
  }

  public Stream<String> userWords() {
    return Stream.concat(Stream.of("Problem: " + problem), laterWords.stream());
  }

  public static String opening(String text) {
    return text.length() <= OPENING
        ? text
        : Words.excerpt(text, OPENING) + " [the rest is left out]";
  }

  private static Stream<String> laterWords(PanelState run) {
    return Stream.of(
            run.steering().facts().stream().map(fact -> "The user added: " + fact),
            Conversation.of(run).stream()
                .map(
                    each ->
                        "The user asked"
                            + (each.passage().isEmpty()
                                ? ""
                                : ", about \"" + opening(each.passage()) + "\"")
                            + ": "
                            + each.message()),
            run
                .lastAnswered()
                .map(answered -> answered.steering().disposition())
                .filter(Disposition::isSet)
                .map(
                    made ->
                        "The user marked the decision as "
                            + Words.lower(made.status())
                            + ". "
                            + made.note())
                .stream(),
            run.findings().dismissed().stream()
                .map(f -> "The user dismissed \"" + opening(f.text()) + "\": " + f.dismissal()))
        .flatMap(lines -> lines);
  }

  /** A later pass that failed leaves the user with the answer before it. */
  private static String answer(PanelState run) {
    return "Answer: "
        + run.deliberation()
            .answer()
            .or(() -> run.lastAnswered().flatMap(earlier -> earlier.deliberation().answer()))
            .orElse("none")
        + Conversation.of(run).stream()
            .flatMap(
                each ->
                    each.reply().stream()
                        .map(
                            reply ->
                                "\nReply to \""
                                    + Words.excerpt(each.message(), 80)
                                    + "\": "
                                    + reply))
            .collect(joining());
  }

  private static String objections(PanelState run) {
    return run.findings().objections().stream()
        .map(f -> "Open objection: " + f.text())
        .collect(joining("\n"));
  }
}
