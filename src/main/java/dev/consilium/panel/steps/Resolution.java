package dev.consilium.panel.steps;

import dev.consilium.panel.PanelEvent;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.panel.Step;
import dev.consilium.run.CallKey;
import dev.consilium.run.Material;
import dev.consilium.run.Progress;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** With no consensus and no round left, the chair chooses one solution. */
public final class Resolution extends Step {

  Resolution() {
    super("resolution", Progress.Phase.ANSWER, ReplyForm.JSON, 500);
  }

  public CallKey key(PanelState run) {
    return run.closingKey(this, CallKey.CHAIR, "", 1);
  }

  @Override
  public Stream<CallKey> calls(PanelState run) {
    return possibleCalls(run).filter(_ -> run.deliberation().isDecided());
  }

  @Override
  public Stream<CallKey> possibleCalls(PanelState run) {
    return run.deliberation().hasConsensus() ? Stream.empty() : Stream.of(key(run));
  }

  @Override
  public Stream<CallKey> inputs(PanelState run, CallKey call) {
    return Solutions.withVotes(run);
  }

  @Override
  public Need need(CallKey call) {
    return Need.VITAL;
  }

  @Override
  public List<String> fields(Material material) {
    return List.of("summary", "choice");
  }

  @Override
  public List<String> choices(PanelState run) {
    return run.deliberation().lastRound().seats();
  }

  @Override
  public Map<String, Object> values(PanelState run, CallKey call, int longestQuote) {
    PromptContext record = new PromptContext(run, call, longestQuote);
    return Map.of(
        "solutions",
        record.rotated(1).map(letter -> record.solution(letter, call.round())).toList(),
        "findings",
        record.findings(f -> f.open() && !f.isOnChair()),
        "votes",
        record.votes());
  }

  @Override
  public Reply read(PanelState run, CallKey call, String text) {
    ReplyReader reply = new ReplyReader(run, call, text);
    return new Reply.Resolution(
        reply.solution("choice"), reply.requiredText("summary"), reply.newObjections());
  }

  @Override
  public Optional<PanelEvent.FindingsChanged> judge(PanelState run, CallKey call, Reply reply) {
    return Solutions.raising(run, call, ((Reply.Resolution) reply).objections(), List.of());
  }

  @Override
  public List<PanelEvent> decide(PanelState run) {
    return calls(run)
        .filter(call -> run.isFinished(call) && run.deliberation().chosen().isEmpty())
        .<PanelEvent>map(
            call ->
                new PanelEvent.Chosen(
                    Instant.now(),
                    run.reply(call, Reply.Resolution.class).orElseThrow().choice(),
                    call))
        .toList();
  }

  @Override
  public Reply sample(PanelState run, boolean agrees) {
    return new Reply.Resolution(run.deliberation().lastRound().seats().getFirst(), "", List.of());
  }
}
