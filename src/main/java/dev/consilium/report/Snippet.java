package dev.consilium.report;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import dev.consilium.panel.PanelState;
import dev.consilium.panel.steps.Conversation;
import dev.consilium.room.RoomEvent;
import dev.consilium.room.RoomState;
import dev.consilium.run.CallKey;
import dev.consilium.support.Markdown;
import dev.consilium.support.SearchWords;
import dev.consilium.support.Term;
import dev.consilium.support.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A line or two around a search's words, and where they stand.
 *
 * @param call the call whose reply, or whose message, has them; otherwise null
 * @param marks the parts of {@code text} that match
 */
public record Snippet(Place place, @Nullable CallKey call, String text, List<Mark> marks) {
  private static final int BEFORE = 30;
  private static final int LENGTH = 150;
  private static final String GAP = "\\P{javaLetterOrDigit}{0,200}+";

  public enum Place {
    ANSWER,
    PROBLEM,
    MESSAGE,
    REPLY,
    PROCESS,
    ROOM
  }

  public record Mark(int start, int end) {}

  private record Said(Place place, @Nullable CallKey call, String text) {}

  /** The passage with the most of the words; of equals, one that the thread shows. */
  public static Optional<Snippet> in(PanelState run, String words) {
    List<Said> all = new ArrayList<>();
    run.lastAnswered()
        .flatMap(answered -> answered.deliberation().answer())
        .ifPresent(answer -> all.add(new Said(Place.ANSWER, null, answer)));
    all.add(new Said(Place.PROBLEM, null, run.spec().problem()));
    for (Conversation.Exchange each : Conversation.of(run)) {
      all.add(new Said(Place.MESSAGE, each.call(), each.message()));
      each.reply().ifPresent(reply -> all.add(new Said(Place.REPLY, each.call(), reply)));
    }
    run.steering().facts().forEach(fact -> all.add(new Said(Place.MESSAGE, null, fact)));
    run.replies()
        .forEach(
            (call, reply) ->
                reply.texts().forEach(text -> all.add(new Said(Place.PROCESS, call, text))));
    return best(all.stream(), words, run.citations()::shown);
  }

  public static Optional<Snippet> in(RoomState room, String words) {
    return best(
        Stream.concat(
                room.all(RoomEvent.Asked.class).stream().map(RoomEvent.Asked::question),
                room.all(RoomEvent.Spoke.class).stream().map(RoomEvent.Spoke::text))
            .map(text -> new Said(Place.ROOM, null, text)),
        words,
        text -> text);
  }

  /**
   * Where its longest run of marked words stands in {@code other}, which may be the same passage
   * with other spacing, punctuation or markup.
   */
  public Optional<Mark> locate(String other) {
    if (marks.isEmpty()) {
      return Optional.empty();
    }
    Mark phrase = longestPhrase();
    String before = loosely(StringUtils.right(text.substring(0, phrase.start()), BEFORE));
    String marked = GAP + "(" + loosely(text.substring(phrase.start(), phrase.end())) + ")" + GAP;
    String after = loosely(StringUtils.left(text.substring(phrase.end()), BEFORE));
    // A citation or a list's number on one side may be drawn differently.
    return Stream.of(
            before + marked + after,
            after.isEmpty() ? "" : marked + after,
            before.isEmpty() ? "" : before + marked)
        .filter(pattern -> !pattern.isEmpty())
        .flatMap(pattern -> Pattern.compile(pattern).matcher(other).results().limit(1))
        .findFirst()
        .map(found -> new Mark(found.start(1), found.end(1)));
  }

  private Mark longestPhrase() {
    List<Mark> phrases = new ArrayList<>();
    for (Mark next : marks) {
      boolean follows = !phrases.isEmpty() && next.start() <= phrases.getLast().end() + 1;
      phrases.add(follows ? new Mark(phrases.removeLast().start(), next.end()) : next);
    }
    return Collections.max(phrases, comparingInt(each -> each.end() - each.start()));
  }

  private static String loosely(String part) {
    return part.codePoints()
        .filter(Character::isLetterOrDigit)
        .mapToObj(Character::toString)
        .collect(joining(GAP));
  }

  private static Optional<Snippet> best(
      Stream<Said> all, String words, UnaryOperator<String> shown) {
    SearchWords wanted = new SearchWords(words);
    Said best = null;
    int most = 0;
    for (Iterator<Said> next = all.iterator(); next.hasNext() && most < wanted.count(); ) {
      Said said = next.next();
      int found = SearchWords.distinct(wanted.in(said.text()));
      if (found > most) {
        most = found;
        best = said;
      }
    }
    return Optional.ofNullable(best)
        .map(said -> around(said, wanted, plain(shown.apply(said.text()))));
  }

  /** A table's cells come with a bar after each. */
  private static String plain(String markdown) {
    return Markdown.plain(markdown).replaceAll("(?<=[^\\s|])\\| ", " · ");
  }

  private static Snippet around(Said said, SearchWords wanted, String text) {
    List<Term> hits = wanted.in(text);
    int first =
        hits.stream()
            .limit(200)
            .max(
                comparingInt(
                    hit ->
                        SearchWords.distinct(
                            hits.stream()
                                .filter(
                                    near ->
                                        near.start() >= hit.start()
                                            && near.end() <= hit.start() + LENGTH - BEFORE)
                                .toList())))
            .map(Term::start)
            .orElse(0);
    // From the start of a word, unless the script has no spaces.
    int space = text.indexOf(' ', first - BEFORE);
    int start = first <= BEFORE ? 0 : space >= 0 && space < first ? space + 1 : first;
    String line = (start > 0 ? "…" : "") + Words.excerpt(text.substring(start), LENGTH);
    return new Snippet(
        said.place(),
        said.call(),
        line,
        wanted.in(line).stream().map(hit -> new Mark(hit.start(), hit.end())).toList());
  }
}
