package dev.consilium.room;

import dev.consilium.experts.Expert;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.experts.ExpertMatcher;
import dev.consilium.experts.Relevance;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Decides whom a question wakes, and can say why. */
public final class SpeakerSelector {
  /** {@code inTurn} means one after another, each seeing those before. */
  public record Selection(List<RoomEvent.Woken> woken, boolean inTurn) {}

  private static final int FALLBACK = 2;

  private SpeakerSelector() {}

  /** For a quick consultation, where {@code @everyone} and {@code @jam} are only words. */
  public static Selection opening(String question, List<Expert> members) {
    return decide(question, members, List.of());
  }

  /** For a live room. A follow-up that names no subject goes to those who spoke last. */
  public static Selection followUp(String message, List<Expert> members, RoomState room) {
    List<String> names = Mentions.names(message);
    if (names.contains("everyone") || names.contains("jam")) {
      boolean inTurn = !names.contains("jam");
      return new Selection(
          woken(members.stream().map(Expert::id), inTurn ? "@everyone" : "@jam"), inTurn);
    }
    return decide(message, members, lastSpeakers(room));
  }

  static List<String> lastSpeakers(RoomState room) {
    return room.turns(RoomEvent.Turn.REPLIED).reversed().stream()
        .map(RoomEvent.Spoke::expert)
        .distinct()
        .limit(FALLBACK)
        .toList();
  }

  private static Selection decide(
      String question, List<Expert> members, List<String> lastSpeakers) {
    ExpertMatcher matcher = new ExpertMatcher(members);
    Stream<Supplier<List<RoomEvent.Woken>>> rules =
        Stream.of(
            () -> woken(Mentions.in(question, members).stream(), "mentioned"),
            () ->
                matcher.relevant(question).stream()
                    .map(
                        r ->
                            new RoomEvent.Woken(
                                r.expert(), "matches " + String.join(", ", r.words())))
                    .toList(),
            () ->
                woken(
                    lastSpeakers.stream().filter(id -> ExpertCatalog.find(id, members).isPresent()),
                    "spoke last"),
            () ->
                woken(
                    matcher.rank(question).stream().limit(FALLBACK).map(Relevance::expert),
                    "nobody matched well; one of the nearest two"));
    return new Selection(
        rules.map(Supplier::get).filter(found -> !found.isEmpty()).findFirst().orElseThrow(),
        false);
  }

  private static List<RoomEvent.Woken> woken(Stream<String> experts, String why) {
    return experts.map(expert -> new RoomEvent.Woken(expert, why)).toList();
  }
}
