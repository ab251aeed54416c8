package dev.consilium.planning;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.consilium.models.Tokens;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.PromptWriter;
import dev.consilium.panel.steps.Recap;
import dev.consilium.run.Material;
import dev.consilium.store.Archive;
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

  private static final int TURN_FRAME_TOKENS = 40;
  private static final String GAP = " [… the middle is left out …] ";

  /**
   * {@code runs} are newest first. {@code context} is the smallest model's input limit, and {@code
   * spare} what the other material leaves of it.
   */
  public static History of(List<Recap> runs, int context, int spare) {
    int left = (int) (spare * PromptWriter.USABLE_SHARE);
    List<Recap> kept = new ArrayList<>(runs);
    while (!kept.isEmpty() && wordTokens(kept, Recap.OPENING) > left) {
      kept.removeLast();
    }
    int longest = kept.stream().flatMap(Recap::userWords).mapToInt(String::length).max().orElse(0);
    int allowed = longest;
    while (wordTokens(kept, allowed) > left && allowed > Recap.OPENING) {
      allowed = Math.max(Recap.OPENING, allowed * 9 / 10);
    }
    left -= wordTokens(kept, allowed);
    List<String> objections = fit(kept.stream().map(Recap::objections).toList(), left);
    left -= Tokens.estimate(String.join("", objections));
    List<String> answers =
        fit(
            kept.stream().map(Recap::answer).toList(),
            Math.min(left, Math.min(MOST_ANSWER_TOKENS, context / 5)));

    Deque<String> text = new ArrayDeque<>();
    int shortened = 0;
    for (int i = 0; i < kept.size(); i++) {
      Recap run = kept.get(i);
      text.addFirst(
          "## Turn "
              + (runs.size() - i)
              + " of "
              + runs.size()
              + "\n"
              + account(run, allowed, answers.get(i), objections.get(i)));
      shortened +=
          answers.get(i).equals(run.answer()) && objections.get(i).equals(run.objections()) ? 0 : 1;
    }
    return new History(
        String.join("\n\n", text), notes(shortened, allowed < longest, runs.size() - kept.size()));
  }

  /** What {@code run} read of its session when it began. */
  public static String readBy(PanelState run, Archive archive) {
    Material material = run.spec().material();
    Material.Recall recall = material.recall();
    if (recall == null) {
      return material.history();
    }
    return of(archive.recaps(recall.earlier()), recall.context(), recall.spare()).text();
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
    List<String> openings = newestFirst.stream().map(Recap::opening).toList();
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

  private static int wordTokens(List<Recap> runs, int longest) {
    return runs.size() * TURN_FRAME_TOKENS
        + runs.stream()
            .flatMap(Recap::userWords)
            .mapToInt(words -> Tokens.estimate(cut(words, longest)))
            .sum();
  }

  private static String cut(String words, int longest) {
    // Through UTF-8, so that half a character at either edge of the gap becomes a question mark.
    return words.length() <= longest
        ? words
        : new String(StringUtils.abbreviateMiddle(words, GAP, longest).getBytes(UTF_8), UTF_8);
  }

  /** One run in full: what the user said, its outcome, its answer and its open objections. */
  public static String account(PanelState run) {
    Recap recap = Recap.of(run);
    return account(recap, Integer.MAX_VALUE, recap.answer(), recap.objections());
  }

  private static String account(Recap run, int longest, String answer, String objections) {
    return Stream.concat(
            run.userWords().map(words -> cut(words, longest)),
            Stream.of("Outcome: " + run.outcome(), answer, objections))
        .filter(line -> !line.isEmpty())
        .collect(joining("\n"));
  }
}
