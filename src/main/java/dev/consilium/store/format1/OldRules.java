package dev.consilium.store.format1;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.support.Words;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.parser.Parser;
import org.jspecify.annotations.Nullable;

/**
 * A run as format 1 read it: its calls, and the rounds and result that the rules of that release
 * derived from them. Never change this.
 */
final class OldRules {
  private static final Map<String, Integer> TENTHS =
      Map.of("APPROVE", 10, "CONCERNS", 7, "OBJECT", 0);

  record Round(int number, int pass, List<String> seats, List<String> kept, List<OldKey> ballots) {
    List<OldKey> on(String solution) {
      return ballots.stream().filter(ballot -> ballot.target().equals(solution)).toList();
    }
  }

  /** The fields of a {@code voting_ended} event. */
  record Voting(boolean consensus, boolean quorum, boolean positionsDiffer) {}

  final Map<OldKey, JsonNode> replies = new LinkedHashMap<>();
  final Set<OldKey> lost = new LinkedHashSet<>();
  final OldFindings findings = new OldFindings();

  /** For each later pass, the round that it added, or zero. */
  final List<Integer> addedRounds = new ArrayList<>();

  /** The round in which each retried seat rejoined. */
  final Map<String, Integer> joined = new HashMap<>();

  /** How many rounds there are once there is a later pass; until then the votes decide. */
  int fixedRounds;

  private final JsonNode spec;

  OldRules(JsonNode spec) {
    this.spec = spec;
  }

  int pass() {
    return addedRounds.size() + 1;
  }

  boolean isDropped(String seat) {
    return lost.contains(new OldKey(1, 1, "analysis", seat, "", 1));
  }

  boolean isSettled(OldKey call) {
    return replies.containsKey(call) || lost.contains(call);
  }

  List<OldKey> losses() {
    return lost.stream()
        .filter(
            call ->
                !call.isAfter("synthesis")
                    && (!call.step().equals("synthesis") || call.pass() == pass()))
        .toList();
  }

  String label(String speaker) {
    return speaker.equals(OldKey.CHAIR)
        ? "Chair"
        : spec.required("seats")
            .required(speaker.charAt(0) - 'A')
            .required("expert")
            .required("label")
            .asText();
  }

  List<Round> rounds() {
    List<Round> rounds = new ArrayList<>(List.of(round(1, null)));
    while (fixedRounds > 0
        ? rounds.size() < fixedRounds
        : rounds.size() < spec.required("maxRounds").asInt()
            && !couldReachThreshold(rounds.getLast())) {
      rounds.add(round(rounds.size() + 1, rounds.getLast()));
    }
    return rounds;
  }

  private Round round(int number, @Nullable Round before) {
    int pass = addedRounds.indexOf(number) + 2;
    List<String> seats =
        spec.required("seats")
            .valueStream()
            .map(seat -> seat.required("letter").asText())
            .filter(seat -> !isDropped(seat) && joined.getOrDefault(seat, 1) <= number)
            .toList();
    List<String> kept = new ArrayList<>();
    List<OldKey> ballots = new ArrayList<>();
    for (String solution : seats) {
      List<OldKey> earlier = before == null || pass > 1 ? List.of() : before.on(solution);
      if (!earlier.isEmpty() && tenths(earlier) == 10 * earlier.size()) {
        kept.add(solution);
        ballots.addAll(earlier);
      } else {
        seats.stream()
            .filter(voter -> !voter.equals(solution))
            .forEach(voter -> ballots.add(new OldKey(pass, number, "vote", voter, solution, 1)));
      }
    }
    return new Round(number, pass, seats, kept, ballots);
  }

  int tenths(List<OldKey> ballots) {
    return cast(ballots).stream()
        .mapToInt(vote -> requireNonNull(TENTHS.get(vote.required("verdict").asText())))
        .sum();
  }

  private List<JsonNode> cast(List<OldKey> ballots) {
    return ballots.stream().map(replies::get).filter(Objects::nonNull).toList();
  }

  private boolean couldReachThreshold(Round round) {
    int pending = (int) round.ballots().stream().filter(ballot -> !isSettled(ballot)).count();
    BigDecimal votes = BigDecimal.valueOf((long) cast(round.ballots()).size() + pending);
    return BigDecimal.valueOf(tenths(round.ballots()) + 10L * pending, 1)
            .compareTo(spec.required("threshold").decimalValue().multiply(votes))
        >= 0;
  }

  Optional<Voting> voting(Round last) {
    if (last.seats().size() < 2 || !last.ballots().stream().allMatch(this::isSettled)) {
      return Optional.empty();
    }
    List<JsonNode> cast = cast(last.ballots());
    boolean quorum =
        cast.size() * 3 >= last.ballots().size() * 2
            && last.seats().stream().noneMatch(solution -> cast(last.on(solution)).isEmpty());
    return Optional.of(
        new Voting(
            quorum && couldReachThreshold(last),
            quorum,
            cast.stream().anyMatch(vote -> !vote.path("sameCourse").asBoolean())));
  }

  OldKey resolution(Round last) {
    return new OldKey(pass(), last.number(), "resolution", OldKey.CHAIR, "", 1);
  }

  Optional<String> chosen(Round last) {
    return voting(last)
        .flatMap(
            voting ->
                voting.consensus()
                    ? last.seats().stream()
                        .min(
                            Comparator.<String>comparingDouble(
                                    solution ->
                                        -(double) tenths(last.on(solution))
                                            / cast(last.on(solution)).size())
                                .thenComparingLong(findings::openOn)
                                .thenComparing(Comparator.naturalOrder()))
                    : Optional.ofNullable(replies.get(resolution(last)))
                        .map(ruling -> ruling.required("choice").asText()));
  }

  Optional<String> answer(Round last) {
    List<OldKey> parts =
        IntStream.rangeClosed(1, 3)
            .mapToObj(
                part -> new OldKey(pass(), last.number(), "synthesis", OldKey.CHAIR, "", part))
            .toList();
    return Optional.of(parts)
        .filter(
            _ -> replies.containsKey(parts.getFirst()) && parts.stream().allMatch(this::isSettled))
        .map(
            _ ->
                cast(parts).stream()
                    .map(part -> closed(part.required("text").asText()))
                    .collect(joining("\n\n")));
  }

  private static String closed(String part) {
    return Parser.builder().build().parse(part).getLastChild() instanceof FencedCodeBlock code
            && code.getClosingFenceLength() == null
        ? part + "\n" + code.getFenceCharacter().repeat(code.getOpeningFenceLength())
        : part;
  }

  /** Of an answered run. */
  String headline(Round last) {
    Voting voting = voting(last).orElseThrow();
    long objections = findings.objections();
    return (!voting.consensus()
            ? "No consensus: resolved by the chair"
            : voting.positionsDiffer() ? "Approved, but positions differ" : "Consensus")
        + (objections == 0 ? "" : ", with " + Words.count(objections, "open objection"))
        + (losses().isEmpty() ? "" : " (partial)");
  }
}
