package dev.consilium.panel.steps;

import dev.consilium.panel.PanelEvent;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.panel.Severity;
import dev.consilium.panel.Step;
import dev.consilium.panel.Verdict;
import dev.consilium.run.CallKey;
import dev.consilium.run.Material;
import dev.consilium.run.Progress;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A step whose reply is a verdict on one text, and on the speaker's own findings against it. */
abstract class Judging extends Step {
  Judging(String name, Progress.Phase phase, int usualTokens) {
    super(name, phase, ReplyForm.JSON, usualTokens);
  }

  @Override
  public List<String> fields(Material material) {
    return List.of("summary", "answers", "same_course", "verdict");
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
  public Reply sample(PanelState run, boolean agrees) {
    return new Reply.Vote(
        agrees ? Verdict.APPROVE : Verdict.OBJECT, "", true, List.of(), List.of());
  }

  /** Only the reasons of those who did not approve are quoted. */
  @Override
  public int usualQuote(Material material) {
    return 30;
  }
}
