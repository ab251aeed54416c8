package dev.consilium.planning;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.consilium.models.Tokens;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.PromptWriter;
import dev.consilium.panel.steps.Conversation;
import dev.consilium.run.Outcome;
import dev.consilium.sessions.Disposition;
import dev.consilium.support.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * A session's earlier turns as a follow-up reads them. Code shortens them, so that no model can
 * reword what was decided: first the answers, then the objections, and the user's own words only if
 * they alone overflow the context.
 */
public record History(String text, List<String> notes) {
  /** Every call pays for the answers again, so they get a share of even a large context. */
  private static final int MOST_ANSWER_TOKENS = 30_000;

  private static final int OPENING = 320;
  private static final int TURN_FRAME_TOKENS = 40;
  private static final String GAP = " [… the middle is left out …] ";

  /**
   * {@code runs} are newest first. {@code context} is the smallest model's input limit, and {@code
   * spare} what the other material leaves of it.
   */
  public static History of(List<PanelState> runs, int context, int spare) {

    int left = (int) (spare * PromptWriter.USABLE_SHARE);
    List<PanelState> kept = new ArrayList<>(runs);
    while (!kept.isEmpty() && wordTokens(kept, OPENING) > left) {
      kept.removeLast();
    }
    int longest =
        kept.stream().flatMap(History::userWords).mapToInt(String::length).max().orElse(0);
    int allowed = longest;
    while (wordTokens(kept, allowed) > left && allowed > OPENING) {
      allowed = Math.max(OPENING, allowed * 9 / 10);
    }
    left -= wordTokens(kept, allowed);
    List<String> objections = fit(kept.stream().map(History::objections).toList(), left);
    left -= Tokens.estimate(String.join("", objections));
    List<String> answers =
        fit(
            kept.stream().map(History::answer).toList(),
            Math.min(left, Math.min(MOST_ANSWER_TOKENS, context / 5)));

    Deque<String> text = new ArrayDeque<>();
    int shortened = 0;
    for (int i = 0; i < kept.size(); i++) {
      PanelState run = kept.get(i);
      text.addFirst(
          "## Turn "
              + (runs.size() - i)
              + " of "
              + runs.size()
              + "\n"
              + account(run, allowed, answers.get(i), objections.get(i)));
      shortened +=
          answers.get(i).equals(answer(run)) && objections.get(i).equals(objections(run)) ? 0 : 1;
    }
    return new History(
        String.join("\n\n", text), notes(shortened, allowed < longest, runs.size() - kept.size()));
  }

  private static List<String> notes(int shortened, boolean wordsCut, int dropped) {
    List<String> losses =
        Stream.of(
                shortened == 0
                    ? ""
                    : "the experts got only the opening of "
                        + Words.count(shortened, "earlier answer")
                        + ", or less",
                wordsCut ? "the longest of your own words were cut in the middle" : "",
                dropped == 0 ? "" : "they did not get the oldest " + Words.count(dropped, "turn"))
            .filter(loss -> !loss.isEmpty())
            .toList();
    return losses.isEmpty()
        ? List.of()
        : List.of("The session has outgrown the room for it: " + String.join("; ", losses) + ".");
  }

  /**
   * Texts whole for as long as there is room for the openings of the rest; then openings; then
   * nothing.
   */
  private static List<String> fit(List<String> newestFirst, int room) {
    List<String> openings = newestFirst.stream().map(History::opening).toList();
    int forOpenings = openings.stream().mapToInt(Tokens::estimate).sum();
    int left = room;
    List<String> fitted = new ArrayList<>();
    for (int i = 0; i < openings.size(); i++) {
      forOpenings -= Tokens.estimate(openings.get(i));
      int limit = left - Math.min(forOpenings, left / 3);
      String text =
          Tokens.estimate(newestFirst.get(i)) <= limit
              ? newestFirst.get(i)
              : Tokens.estimate(openings.get(i)) <= left ? openings.get(i) : "";
      left -= Tokens.estimate(text);
      fitted.add(text);
    }
    return fitted;
  }

  private static String opening(String text) {
    return text.length() <= OPENING
        ? text
        : Words.excerpt(text, OPENING) + " [the rest is left out]";
  }

  private static int wordTokens(List<PanelState> runs, int longest) {
    return runs.size() * TURN_FRAME_TOKENS
        + runs.stream()
            .flatMap(History::userWords)
            .mapToInt(words -> Tokens.estimate(cut(words, longest)))
            .sum();
  }

  private static String cut(String words, int longest) {
    // Through UTF-8, so that half a character at either edge of the gap becomes a question mark.
    return words.length() <= longest
        ? words
        : new String(StringUtils.abbreviateMiddle(words, GAP, longest).getBytes(UTF_8), UTF_8);
  }

  private static Stream<String> userWords(PanelState run) {
    return Stream.of(
            Stream.of("Problem: " + run.spec().problem()),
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

  /** One run in full: what the user said, its outcome, its answer and its open objections. */
  public static String account(PanelState run) {
    return account(run, Integer.MAX_VALUE, answer(run), objections(run));
  }

  private static String account(PanelState run, int longest, String answer, String objections) {
    return Stream.concat(
            userWords(run).map(words -> cut(words, longest)),
            Stream.of("Outcome: " + Outcome.headline(run), answer, objections))
        .filter(line -> !line.isEmpty())
        .collect(joining("\n"));
  }
}
