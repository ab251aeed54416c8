package dev.consilium.panel.steps;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.panel.Score;
import dev.consilium.panel.Step;
import dev.consilium.panel.Verdict;
import dev.consilium.repository.Change;
import dev.consilium.run.CallKey;
import dev.consilium.run.Material;
import dev.consilium.run.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Each expert rates each of the user's options, having read their advocates. */
public final class Rate extends Step {
  /** {@code ratings} are by the seat's letter, and lack any seat that gave none. */
  public record Rated(String name, SequencedMap<String, Reply.Rating> ratings) {
    public Score score() {
      return new Score(
          ratings.values().stream().mapToInt(rating -> rating.verdict().tenths()).sum(),
          ratings.size());
    }
  }

  Rate() {
    super("rate", Progress.Phase.VOTE, ReplyForm.JSON, 200);
  }

  /** Every option, with each seat's latest rating of it. */
  public List<Rated> options(PanelState run) {
    return Steps.FRAME.options(run).stream()
        .map(
            option -> {
              SequencedMap<String, Reply.Rating> bySeat = new TreeMap<>();
              calls(run)
                  .forEach(
                      call ->
                          run.reply(call, Reply.Ratings.class).stream()
                              .flatMap(reply -> reply.ratings().stream())
                              .filter(rating -> rating.option().equals(option))
                              .forEach(rating -> bySeat.put(call.speaker(), rating)));
              return new Rated(option, bySeat);
            })
        .toList();
  }

  @Override
  public Stream<CallKey> calls(PanelState run) {
    return Steps.FRAME.options(run).isEmpty()
        ? Stream.empty()
        : run.deliberation().rounds().stream()
            .flatMap(
                round ->
                    round.seats().stream().map(seat -> run.key(round.number(), this, seat, "")));
  }

  @Override
  public Stream<CallKey> inputs(PanelState run, CallKey call) {
    Stream<CallKey> solutions =
        isOfChange(run)
            ? Stream.concat(Steps.DRAFT.calls(run), Solutions.all(run, call.round(), call.round()))
            : Solutions.asOf(run, call.speaker(), call.round());
    return Stream.concat(Steps.CHALLENGE.calls(run), solutions);
  }

  /** A merge may hang on these ratings, so each expert hears of a fault that anyone has found. */
  private static boolean isOfChange(PanelState run) {
    return run.spec().material().change().isPresent();
  }

  @Override
  public boolean seesAttachments() {
    return false;
  }

  @Override
  public List<String> fields(Material material) {
    return List.of("ratings");
  }

  @Override
  public List<String> choices(PanelState run) {
    return IntStream.range(0, Steps.FRAME.options(run).size()).mapToObj(Rate::field).toList();
  }

  private static String field(int index) {
    return "option_" + (index + 1);
  }

  @Override
  public Map<String, Object> values(PanelState run, CallKey call, int longestQuote) {
    PromptContext record = new PromptContext(run, call, longestQuote);
    List<String> options = Steps.FRAME.options(run);
    Stream<Map<String, Object>> others =
        Stream.concat(
            record
                .rotated(0)
                .filter(seat -> !seat.equals(call.speaker()))
                .map(seat -> record.solution(seat, call.round())),
            run.deliberation().firstTake().stream().map(_ -> record.firstTake()));
    return Map.of(
        "others",
        isOfChange(run) ? others.toList() : List.of(),
        "merge",
        Change.MERGE,
        "own",
        record.solution(call.speaker(), call.round()),
        "cases",
        record.cases(),
        "options",
        IntStream.range(0, options.size())
            .mapToObj(i -> Map.of("key", field(i), "name", options.get(i)))
            .toList());
  }

  /**
   * An option that is skipped would look better for it, unless asking again could lose an
   * objection.
   */
  @Override
  public Reply read(PanelState run, CallKey call, String text) {
    ReplyReader reply = new ReplyReader(run, call, text);
    List<String> options = Steps.FRAME.options(run);
    JsonNode given = reply.field("ratings");
    List<Reply.Rating> ratings = new ArrayList<>();
    for (int i = 0; i < options.size(); i++) {
      String option = options.get(i);
      String key = field(i);
      JsonNode rating = given.path(key);
      ReplyReader.find(rating, "verdict", Verdict.class)
          .or(() -> ReplyReader.find(given, key, Verdict.class))
          .ifPresent(
              verdict ->
                  ratings.add(
                      new Reply.Rating(
                          option,
                          verdict,
                          StringUtils.defaultIfEmpty(
                              ReplyReader.text(rating, "text"), ReplyReader.NO_REASON))));
    }
    reply.require(
        ratings.size() == options.size()
            || ratings.stream().anyMatch(rating -> rating.verdict() == Verdict.OBJECT),
        "ratings");
    return new Reply.Ratings(ratings);
  }

  @Override
  public Reply sample(PanelState run, boolean agrees) {
    return new Reply.Ratings(List.of());
  }

  @Override
  public String noun() {
    return "rating of the options";
  }

  @Override
  public String doing() {
    return "Rating";
  }
}
