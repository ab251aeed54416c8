package dev.consilium.panel.steps;

import dev.consilium.panel.Ballot;
import dev.consilium.panel.PanelEvent;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.panel.Severity;
import dev.consilium.panel.Step;
import dev.consilium.panel.Verdict;
import dev.consilium.run.CallKey;
import dev.consilium.run.Progress;
import dev.consilium.run.RunSpec;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Each expert judges each other solution as amended, and says which of its own findings are
 * settled.
 */
final class Vote extends Step {

  Vote() {
    super(Ballot.STEP, Progress.Phase.VOTE, ReplyForm.JSON, 150);
  }

  @Override
  public Stream<CallKey> calls(PanelState run) {
    return Solutions.eachOnEachOther(run, this);
  }

  @Override
  public Stream<CallKey> inputs(PanelState run, CallKey call) {
    return Stream.concat(
        Solutions.asOf(run, call.target(), call.round()),
        Stream.of(run.key(call.round(), Steps.REVIEW, call.speaker(), call.target())));
  }

  /** A voter says whether the course is its own, so it reads its own solution too. */
  @Override
  public Stream<CallKey> background(PanelState run, CallKey call) {
    return Solutions.asOf(run, call.speaker(), call.round());
  }

  @Override
  public Map<String, Object> values(PanelState run, CallKey call, int longestQuote) {
    PromptContext record = new PromptContext(run, call, longestQuote);
    return Map.of(
        "solution",
        record.solution(call.target(), call.round()),
        "own",
        record.solution(call.speaker(), call.round()),
        "findings",
        record.findings(f -> f.isFor(call)));
  }

  /** Approval must be well formed; dissent counts with nothing but its verdict. */
  @Override
  public Reply read(PanelState run, CallKey call, String text) {
    ReplyReader reply = new ReplyReader(run, call, text);
    Verdict verdict = reply.constant("verdict", Verdict.class);
    List<Reply.Raised> objections = reply.newObjections();
    List<Reply.Response> responses = reply.responses();
    String reason =
        Stream.of(
                Stream.of(reply.optionalText("summary")),
                objections.stream().map(Reply.Raised::text),
                responses.stream().filter(r -> !r.agreed()).map(Reply.Response::text))
            .flatMap(texts -> texts)
            .filter(ReplyReader::hasWords)
            .findFirst()
            .orElse(ReplyReader.NO_REASON);
    boolean sameCourse =
        (verdict == Verdict.APPROVE && objections.isEmpty())
            ? reply.flag("same_course")
            : reply.flagOr("same_course", true);
    return new Reply.Vote(verdict, reason, sameCourse, responses, objections);
  }

  /** The reason of an OBJECT is a blocking finding. */
  @Override
  public Optional<PanelEvent.FindingsChanged> judge(PanelState run, CallKey call, Reply reply) {
    Reply.Vote vote = (Reply.Vote) reply;
    Stream<Reply.Raised> reason =
        vote.verdict() == Verdict.OBJECT
            ? Stream.of(new Reply.Raised(call.target(), Severity.BLOCKING, vote.reason()))
            : Stream.empty();
    return Solutions.raising(
        run,
        call,
        Stream.concat(vote.objections().stream(), reason).distinct().toList(),
        vote.responses().stream()
            .filter(Reply.Response::agreed)
            .map(Reply.Response::finding)
            .toList());
  }

  @Override
  public List<PanelEvent> decide(PanelState run) {
    return new VoteRules(run).next();
  }

  @Override
  public Reply sample(PanelState run, boolean agrees) {
    return new Reply.Vote(
        agrees ? Verdict.APPROVE : Verdict.OBJECT, "", true, List.of(), List.of());
  }

  /** Only the reasons of those who did not approve are quoted. */
  @Override
  public int usualQuote() {
    return 30;
  }

  @Override
  public String describe(RunSpec spec, CallKey call) {
    return "vote on " + spec.label(call.target()) + inRound(call);
  }

  @Override
  public String ifLost() {
    return ", and counts as an abstention";
  }

  @Override
  public String doing() {
    return "Voting";
  }
}
