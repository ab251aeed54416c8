package dev.consilium.panel.steps;

import static java.util.stream.Collectors.joining;

import dev.consilium.panel.Citations;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.panel.Steering;
import dev.consilium.panel.Step;
import dev.consilium.run.CallKey;
import dev.consilium.run.Outcome;
import dev.consilium.run.Progress;
import dev.consilium.run.RunSpec;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One call in reply to the user's message, after an answer. The chair has read the record, and an
 * expert its own part of it.
 */
final class FollowUp extends Step {
  FollowUp(String name) {
    super(name, Progress.Phase.ANSWER, ReplyForm.MARKDOWN, 300);
  }

  @Override
  public Stream<CallKey> calls(PanelState run) {
    return run.steering().of(this).stream().map(Steering.Aside::call);
  }

  @Override
  public Stream<CallKey> background(PanelState run, CallKey call) {
    Stream<CallKey> record =
        call.isChair() ? Synthesis.record(run) : Solutions.asOf(run, call.speaker(), call.round());
    Stream<CallKey> earlier =
        Conversation.of(run).stream()
            .map(Conversation.Exchange::call)
            .filter(each -> each.part() < call.part());
    return Stream.of(
            record,
            Steps.SYNTHESIS.calls(run),
            earlier,
            Steps.RESEARCH.turns(run, call.speaker()).stream())
        .flatMap(calls -> calls)
        .filter(run::isSettled);
  }

  @Override
  public double citedShare() {
    return 0.5;
  }

  @Override
  public Need need(CallKey call) {
    return Need.ASIDE;
  }

  @Override
  public Map<String, Object> values(PanelState run, CallKey call, int longestQuote) {
    PromptContext record = new PromptContext(run, call, longestQuote);
    Steering.Aside asked = run.steering().asides().get(call.part() - 1);
    Map<String, Object> values =
        new HashMap<>(
            call.isChair()
                ? record.panel()
                : Map.of("solution", record.solution(call.speaker(), call.round())));
    values.put(
        "findings",
        record.findings(
            f ->
                call.isChair()
                    ? f.open() || f.isOnChair()
                    : f.open()
                        && (f.target().equals(call.speaker())
                            || f.raisedBy().equals(call.speaker()))));
    values.put(
        "seats",
        run.deliberation().lastRound().seats().stream()
            .map(seat -> seat + " is " + run.spec().label(seat))
            .collect(joining(", ")));
    values.put("outcome", Outcome.headline(run.lastAnswered().orElse(run)));
    values.put("answer", record.quote(run.deliberation().answer().orElse("")));
    values.put("said", record.said());
    values.put("question", asked.question());
    values.put("about", asked.passage());
    return values;
  }

  @Override
  public Reply read(PanelState run, CallKey call, String text) {
    return new Reply.Prose(Citations.unmarked(text));
  }

  @Override
  public String describe(RunSpec spec, CallKey call) {
    return "reply to you";
  }

  @Override
  public String doing() {
    return "Replying";
  }
}
