package dev.consilium.panel.steps;

import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.panel.Step;
import dev.consilium.run.CallKey;
import dev.consilium.run.Progress;
import dev.consilium.run.RunSpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The strongest case for another course. Each of the user's options has an advocate. */
public final class Challenge extends Step {
  /** {@code option} is empty for the case against the first take. */
  public record Case(CallKey call, String option) {}

  Challenge() {
    super("challenge", Progress.Phase.REVIEW, ReplyForm.MARKDOWN, 300);
  }

  /** What each advocate has said so far, in the order of {@link #cases}. */
  public Map<Case, String> argued(PanelState run) {
    Map<Case, String> argued = new LinkedHashMap<>();
    for (Case each : cases(run)) {
      run.reply(each.call(), Reply.Prose.class).ifPresent(reply -> argued.put(each, reply.text()));
    }
    return argued;
  }

  /** Among several options the others' advocates already argue against the first take. */
  public List<Case> cases(PanelState run) {
    List<String> options = Steps.FRAME.options(run);
    boolean open = options.size() < 2 && Steps.FRAME.calls(run).findAny().isPresent();
    return IntStream.rangeClosed(open ? 0 : 1, options.size())
        .boxed()
        .flatMap(
            number ->
                advocate(run, number)
                    .map(call -> new Case(call, number == 0 ? "" : options.get(number - 1)))
                    .stream())
        .toList();
  }

  /**
   * The seats take turns, from a place that the problem picks. One that has spoken keeps its case.
   */
  private Optional<CallKey> advocate(PanelState run, int number) {
    List<CallKey> calls =
        run.spec().seats().stream()
            .map(seat -> new CallKey(1, 1, name(), seat.letter(), "", number + 1))
            .collect(Collectors.toCollection(ArrayList::new));
    Collections.rotate(calls, -Math.floorMod(run.spec().problem().hashCode(), 360) - number);
    return calls.stream()
        .filter(call -> run.replies().containsKey(call) || run.lost().containsKey(call))
        .findFirst()
        .or(
            () ->
                calls.stream()
                    .filter(call -> run.deliberation().lastRound().seats().contains(call.speaker()))
                    .findFirst());
  }

  @Override
  public Stream<CallKey> calls(PanelState run) {
    return cases(run).stream().map(Case::call);
  }

  @Override
  public Stream<CallKey> inputs(PanelState run, CallKey call) {
    // An advocate argues for its option whatever the first take says.
    return Stream.concat(
        Steps.FRAME.calls(run), Steps.DRAFT.calls(run).filter(_ -> call.part() == 1));
  }

  @Override
  public Stream<CallKey> background(PanelState run, CallKey call) {
    return Stream.of(Solutions.analysisKey(call.speaker()));
  }

  @Override
  public Map<String, Object> values(PanelState run, CallKey call, int longestQuote) {
    PromptContext record = new PromptContext(run, call, longestQuote);
    List<String> options = Steps.FRAME.options(run);
    return Map.of(
        "own",
        record.solution(call.speaker(), 0),
        "option",
        call.part() == 1 ? "" : options.get(call.part() - 2),
        "options",
        options,
        "draft",
        record.quote(run.deliberation().firstTake().orElse("")));
  }

  @Override
  public String noun() {
    return "case for another course";
  }

  @Override
  public String describe(RunSpec spec, CallKey call) {
    return call.part() == 1 ? noun() : "case for an option";
  }

  @Override
  public String doing() {
    return "Arguing";
  }
}
