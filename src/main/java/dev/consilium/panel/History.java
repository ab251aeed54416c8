package dev.consilium.panel;

import static java.util.stream.Collectors.joining;

import dev.consilium.models.Tokens;
import dev.consilium.run.Outcome;
import dev.consilium.run.RunState;
import dev.consilium.support.Words;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A session's earlier turns as a follow-up reads them. Older ones are summarised by code, to their
 * question, decision and objections, so that no model can reword what was decided.
 */
public record History(String text, List<String> notes) {
  /** {@code newestFirst} is read only as far as {@code room} tokens last. */
  public static History of(Iterator<RunState> newestFirst, int turns, int context, int spare) {
    int room = Math.min(Math.min(30_000, context / 5), spare);
    Deque<String> kept = new ArrayDeque<>();
    int summarised = 0;
    int left = room;
    while (newestFirst.hasNext()) {
      RunState run = newestFirst.next();
      String heading = "## Turn " + (turns - kept.size()) + " of " + turns + "\n";
      String turn = heading + account(run, Integer.MAX_VALUE);
      // Whole turns leave a share of the room for the summaries of those before them.
      boolean whole =
          summarised == 0 && Tokens.estimate(turn) <= left - (newestFirst.hasNext() ? room / 3 : 0);
      if (!whole) {
        turn = heading + account(run, kept.isEmpty() ? Math.max(200, left / 2) : 320);
        if (Tokens.estimate(turn) > left && !kept.isEmpty()) {
          break;
        }
        summarised++;
      }
      left -= Tokens.estimate(turn);
      kept.addFirst(turn);
    }
    int dropped = turns - kept.size();
    String note =
        "The session has outgrown its share of the context: the experts got %s in summary%s."
            .formatted(
                Words.count(summarised, "earlier turn"),
                dropped == 0 ? "" : ", and not the oldest " + Words.count(dropped, "turn"));
    return new History(
        String.join("\n\n", kept), summarised + dropped == 0 ? List.of() : List.of(note));
  }

  /**
   * One run's problem, the user's corrections, its answer and open objections, each cut to {@code
   * longest} characters.
   */
  public static String account(RunState run, int longest) {
    UnaryOperator<String> cut =
        text -> text.length() <= longest ? text : Words.excerpt(text, longest);
    Stream<String> objections =
        run.findings().objections().stream()
            .limit(Math.max(3, longest / 300))
            .map(f -> "Open objection: " + cut.apply(f.text()));
    return Stream.of(
            Stream.of("Problem: " + cut.apply(run.spec().problem())),
            run.steering().facts().stream().map(fact -> "The user added: " + cut.apply(fact)),
            Stream.of(
                "Outcome: " + Outcome.headline(run),
                "Answer: " + cut.apply(run.deliberation().answer().orElse("none"))),
            objections,
            run.findings().dismissed().stream()
                .map(
                    f ->
                        "The user dismissed \""
                            + cut.apply(f.text())
                            + "\": "
                            + cut.apply(f.dismissal())))
        .flatMap(lines -> lines)
        .collect(joining("\n"));
  }
}
