package dev.consilium.panel;

import dev.consilium.calls.Forecast;
import dev.consilium.calls.Planned;
import dev.consilium.calls.SharedMaterial;
import dev.consilium.models.ModelRef;
import dev.consilium.models.ModelTraits;
import dev.consilium.models.Provider;
import dev.consilium.models.Tokens;
import dev.consilium.models.Usage;
import dev.consilium.run.CallKey;
import dev.consilium.run.Deliberation;
import dev.consilium.run.Finding;
import dev.consilium.run.Reply;
import dev.consilium.run.Round;
import dev.consilium.run.RunSpec;
import dev.consilium.run.RunState;
import dev.consilium.run.Seat;
import dev.consilium.run.Step;
import dev.consilium.run.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** Lists the calls that a run is to make, with the usual size of each. */
public final class Workload {
  /** A task's own wording, with the speaker's brief. */
  private static final int INSTRUCTIONS = 500;

  private final ToIntFunction<ModelRef> sharedTokens;

  public Workload(SharedMaterial material) {
    Map<ModelRef, Integer> counted = new ConcurrentHashMap<>();
    sharedTokens = model -> counted.computeIfAbsent(model, material::tokens);
  }

  private Workload(int shared) {
    sharedTokens = _ -> shared;
  }

  /** Tokens that a reply usually takes, before any reasoning. */
  static int output(Step step) {
    return switch (step) {
      case ANALYSIS, SINGLE -> 1000;
      case REVIEW, AMENDMENT -> 400;
      case META, RESOLUTION -> 500;
      case VOTE -> 150;
      case SYNTHESIS, QUESTION -> 300;
    };
  }

  /** Tokens of earlier replies that a call usually reads. */
  private static int quoted(Step step, int seats, int round) {
    int revised = output(Step.ANALYSIS) + round * output(Step.AMENDMENT);
    int solution = revised - output(Step.AMENDMENT);
    return switch (step) {
      case ANALYSIS, SINGLE -> 0;
      case REVIEW -> solution;
      case META -> seats * solution;
      case AMENDMENT -> solution + (seats - 1) * output(Step.REVIEW);
      case VOTE, QUESTION -> 2 * revised + output(Step.REVIEW);
      case RESOLUTION -> seats * (revised + output(Step.VOTE));
      case SYNTHESIS -> seats * revised;
    };
  }

  /** Whether there is no answer without it. */
  static boolean isVital(CallKey call) {
    return call.step() == Step.RESOLUTION || (call.step() == Step.SYNTHESIS && call.part() == 1);
  }

  /** Every call if the panel agrees at once, or else if it uses every round and needs the chair. */
  public List<Planned> whole(RunSpec spec, boolean agrees) {
    return whole(
        spec.seats().stream().map(Seat::letter).toList(),
        spec::model,
        agrees ? 1 : spec.maxRounds(),
        agrees);
  }

  /** Three experts and one round on a short problem, with a small model. */
  public static Usage usualCompactRun() {
    return Forecast.usage(
        new Workload(500)
            .whole(List.of("A", "B", "C"), _ -> new ModelRef(Provider.LOCAL, ""), 1, true),
        ModelTraits.selfHosted(8192, false));
  }

  private List<Planned> whole(
      List<String> seats, Function<String, ModelRef> models, int rounds, boolean agrees) {
    List<CallKey> calls = new ArrayList<>();
    seats.forEach(seat -> calls.add(firstPass(1, Step.ANALYSIS, seat, "")));
    for (int round = 1; round <= rounds; round++) {
      calls.addAll(round(round, seats, Set.of(), Workload::firstPass));
    }
    if (!agrees) {
      calls.add(firstPass(rounds, Step.RESOLUTION, CallKey.CHAIR, ""));
    }
    for (int part = 1; part <= Deliberation.ANSWER_PARTS; part++) {
      calls.add(new CallKey(1, rounds, Step.SYNTHESIS, CallKey.CHAIR, "", part));
    }
    return calls.stream()
        .map(
            call ->
                planned(
                    call,
                    models.apply(call.speaker()),
                    quoted(call.step(), seats.size(), call.round())))
        .toList();
  }

  /** The calls still to be made if the last round that has opened ends in agreement. */
  public List<Planned> remaining(RunState run) {
    Round last = run.deliberation().lastRound();
    List<CallKey> calls = new ArrayList<>();
    last.seats().forEach(seat -> calls.add(run.analysisKey(seat)));
    calls.addAll(round(last.number(), last.seats(), last.kept(), run::key));
    calls.addAll(run.deliberation().answerKeys());
    run.steering().asides().forEach(aside -> calls.add(aside.call()));
    return calls.stream()
        .filter(call -> !run.isSettled(call))
        .map(
            call ->
                planned(
                    call,
                    run.spec().model(call.speaker()),
                    quoted(call.step(), last.seats().size(), call.round())))
        .toList();
  }

  /** Those of the remaining calls without which there is no answer. */
  public List<Planned> vital(RunState run) {
    List<String> seats = run.deliberation().lastRound().seats();
    long written = seats.stream().filter(seat -> run.analysis(seat).isPresent()).count();
    List<Planned> remaining = remaining(run);
    // The missing analyses come first, and a panel needs two.
    return Stream.concat(
            remaining.stream().limit(Math.max(0, 2 - written)),
            remaining.stream().filter(Planned::vital))
        .toList();
  }

  /**
   * The closing calls that {@code next} must leave money for. An analysis matters more than the
   * answer's later parts, since a panel needs two.
   */
  List<Planned> closing(RunState run, CallKey next) {
    Deliberation deliberation = run.deliberation();
    boolean onlyVital = next.step() == Step.ANALYSIS || next.step().compareTo(Step.VOTE) > 0;
    int quoted =
        Math.max(
            recorded(run), quoted(Step.RESOLUTION, deliberation.lastRound().seats().size(), 1));
    return Stream.concat(
            deliberation.hasConsensus() ? Stream.empty() : Stream.of(deliberation.resolutionKey()),
            deliberation.answerKeys().stream())
        .filter(call -> !run.isSettled(call) && (isVital(call) || !onlyVital))
        .map(call -> planned(call, run.spec().chair(), quoted))
        .toList();
  }

  /** The tokens that the chair would read now: solutions, open findings and dissent. */
  private static int recorded(RunState run) {
    Stream<String> replies =
        run.replies().entrySet().stream()
            .filter(
                reply ->
                    reply.getKey().step() == Step.ANALYSIS
                        || reply.getKey().step() == Step.AMENDMENT
                        || (reply.getValue() instanceof Reply.Vote vote
                            && vote.verdict() != Verdict.APPROVE))
            .flatMap(reply -> reply.getValue().texts());
    return Stream.concat(
            replies, run.findings().all().stream().filter(Finding::open).map(Finding::text))
        .mapToInt(Tokens::estimate)
        .sum();
  }

  private interface Keys {
    CallKey of(int round, Step step, String speaker, String target);
  }

  private static CallKey firstPass(int round, Step step, String speaker, String target) {
    return new CallKey(1, round, step, speaker, target, 1);
  }

  private static List<CallKey> round(int number, List<String> seats, Set<String> kept, Keys keys) {
    List<CallKey> calls = new ArrayList<>(List.of(keys.of(number, Step.META, CallKey.CHAIR, "")));
    for (String author : seats.stream().filter(seat -> !kept.contains(seat)).toList()) {
      calls.add(keys.of(number, Step.AMENDMENT, author, ""));
      for (String other : seats.stream().filter(seat -> !seat.equals(author)).toList()) {
        calls.add(keys.of(number, Step.REVIEW, other, author));
        calls.add(keys.of(number, Step.VOTE, other, author));
      }
    }
    return calls;
  }

  private Planned planned(CallKey call, ModelRef model, int quoted) {
    return new Planned(
        call,
        model,
        call.step().isStructured(),
        sharedTokens.applyAsInt(model),
        INSTRUCTIONS + quoted,
        output(call.step()),
        isVital(call));
  }
}
