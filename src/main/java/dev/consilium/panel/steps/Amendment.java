package dev.consilium.panel.steps;

import dev.consilium.panel.Finding;
import dev.consilium.panel.PanelEvent;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.panel.Step;
import dev.consilium.run.CallKey;
import dev.consilium.run.Material;
import dev.consilium.run.Progress;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Each author accepts each finding with a change, or declines it. */
final class Amendment extends Step {

  Amendment() {
    super("amendment", Progress.Phase.REVISE, ReplyForm.JSON, 400);
  }

  @Override
  public double citedShare() {
    return 0.3;
  }

  @Override
  public Stream<CallKey> calls(PanelState run) {
    return run.deliberation().rounds().stream()
        .flatMap(
            round -> round.inPlay().stream().map(seat -> run.key(round.number(), this, seat, "")));
  }

  @Override
  public Stream<CallKey> inputs(PanelState run, CallKey call) {
    return Stream.of(
            Solutions.asOf(run, call.speaker(), call.round() - 1),
            Solutions.on(run, run.deliberation().round(call.round()), Steps.REVIEW, call.speaker()),
            Stream.of(run.key(call.round(), Steps.META, CallKey.CHAIR, "")))
        .flatMap(calls -> calls);
  }

  @Override
  public List<String> fields(Material material) {
    return List.of("summary", "answers", "same_course");
  }

  @Override
  public Map<String, Object> values(PanelState run, CallKey call, int longestQuote) {
    PromptContext record = new PromptContext(run, call, longestQuote);
    // Only an amendment that is being made again is already there, and the new one adds to it.
    return Map.of(
        "said",
        record.said(),
        "solution",
        record.solution(call.speaker(), call.round()),
        "findings",
        record.findings(f -> f.isFor(call) && !f.isAccepted()),
        "unsettled",
        record.findings(f -> f.isFor(call) && f.isAccepted()));
  }

  /** Accepting with no change is no answer. */
  @Override
  public Reply read(PanelState run, CallKey call, String text) {
    ReplyReader reply = new ReplyReader(run, call, text);
    Map<String, Reply.Response> responses = new LinkedHashMap<>();
    run.reply(call, Reply.Amendment.class)
        .ifPresent(first -> first.responses().forEach(r -> responses.put(r.finding(), r)));
    reply.requireList("answers");
    reply.responses().stream()
        .filter(r -> !r.agreed() || ReplyReader.hasWords(r.text()))
        .forEach(r -> responses.put(r.finding(), r));
    return new Reply.Amendment(
        reply.text("summary"), List.copyOf(responses.values()), !reply.flagOr("same_course", true));
  }

  @Override
  public Optional<PanelEvent.FindingsChanged> judge(PanelState run, CallKey call, Reply reply) {
    List<Reply.Response> responses =
        ((Reply.Amendment) reply)
            .responses().stream()
                .filter(r -> run.findings().find(r.finding()).orElseThrow().open())
                .toList();
    return responses.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new PanelEvent.FindingsChanged(Instant.now(), List.of(), responses, List.of()));
  }

  /** The chair and a dropped seat never vote, so their findings are settled by being accepted. */
  @Override
  public List<PanelEvent> decide(PanelState run) {
    List<String> voters = run.deliberation().lastRound().seats();
    List<String> settled =
        run.findings().all().stream()
            .filter(f -> f.open() && f.isAccepted() && !voters.contains(f.raisedBy()))
            .map(Finding::id)
            .toList();
    return settled.isEmpty() || run.deliberation().isDecided()
        ? List.of()
        : List.of(new PanelEvent.FindingsChanged(Instant.now(), List.of(), List.of(), settled));
  }

  @Override
  public Reply sample(PanelState run, boolean agrees) {
    return new Reply.Amendment("", List.of(), false);
  }

  @Override
  public String ifLost(PanelState run, CallKey call) {
    return ", so the solution stood as it was";
  }

  @Override
  public String doing() {
    return "Revising";
  }
}
