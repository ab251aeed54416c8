package dev.consilium.panel.steps;

import dev.consilium.panel.Ballot;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Readings;
import dev.consilium.panel.Reply;
import dev.consilium.run.CallKey;
import dev.consilium.run.Material;
import dev.consilium.run.RunSpec;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Each expert looks for defects in each other solution, and in the first take as one more. */
final class Review extends Reviewing {

  Review() {
    super("review", 400);
  }

  @Override
  public Stream<CallKey> calls(PanelState run) {
    return Stream.concat(Solutions.firstTakeReviews(run), Solutions.eachOnEachOther(run, this));
  }

  @Override
  public Stream<CallKey> inputs(PanelState run, CallKey call) {
    if (isOfFirstTake(call)) {
      return Stream.of(Solutions.FIRST_TAKE);
    }

    // The last round's votes settle findings, and decide whether the solution is reviewed again at
    // all.
    Stream<CallKey> votes =
        call.round() == 1
            ? Stream.empty()
            : run.deliberation().round(call.round() - 1).on(call.target()).stream()
                .map(Ballot::call);
    return Stream.concat(Solutions.asOf(run, call.target(), call.round() - 1), votes);
  }

  /** With its own solution at hand, a reviewer sees what the first take lacks. */
  @Override
  public Stream<CallKey> background(PanelState run, CallKey call) {
    return Stream.concat(
        Stream.of(Solutions.analysisKey(call.speaker())).filter(_ -> isOfFirstTake(call)),
        Stream.of(Steps.RESEARCH.lookFor(call)).filter(run::isFinished));
  }

  /** A small model has no room for it. */
  private static boolean mayLook(PanelState run, CallKey call) {
    return run.spec().material().turns() > 1 && !run.isFinished(Steps.RESEARCH.lookFor(call));
  }

  @Override
  public List<String> fields(Material material) {
    return Steps.RESEARCH.fields(material).isEmpty()
        ? super.fields(material)
        : List.of("summary", "findings", "requests");
  }

  /** A reply with findings is the review, whatever else it asks for. */
  @Override
  public Reply read(PanelState run, CallKey call, String text) {
    ReplyReader reply = new ReplyReader(run, call, text);
    Readings asked = Research.asked(reply);
    if (!asked.bringsNews() || reply.items("findings").findAny().isPresent()) {
      return reply.review();
    }
    reply.require(mayLook(run, call), "findings");
    return asked;
  }

  @Override
  public CallKey storedAs(CallKey call, Reply reply) {
    return reply instanceof Readings ? Steps.RESEARCH.lookFor(call) : call;
  }

  @Override
  public Reply sample(PanelState run, CallKey call, boolean agrees) {
    return (!agrees && mayLook(run, call) ? Steps.RESEARCH : this).sample(run, agrees);
  }

  private static boolean isOfFirstTake(CallKey call) {
    return call.target().equals(CallKey.CHAIR);
  }

  @Override
  public Map<String, Object> values(PanelState run, CallKey call, int longestQuote) {
    PromptContext record = new PromptContext(run, call, longestQuote);
    boolean ofFirstTake = isOfFirstTake(call);
    return Map.of(
        "solution",
            ofFirstTake ? record.firstTake() : record.solution(call.target(), call.round() - 1),
        "own", ofFirstTake ? record.solution(call.speaker(), 0) : false,
        "findings", record.findings(f -> !ofFirstTake && f.isFor(call)),
        "mayLook", mayLook(run, call),
        "lines", Research.lines(run),
        "said", record.said());
  }

  @Override
  public String describe(RunSpec spec, CallKey call) {
    return "review of "
        + (isOfFirstTake(call) ? "the first take" : spec.label(call.target()))
        + inRound(call);
  }

  @Override
  public String doing() {
    return "Reviewing";
  }
}
