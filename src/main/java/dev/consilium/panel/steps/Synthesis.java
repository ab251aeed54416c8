package dev.consilium.panel.steps;

import static java.util.stream.Collectors.joining;

import dev.consilium.panel.Finding;
import dev.consilium.panel.PanelDeliberation;
import dev.consilium.panel.PanelEvent;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.panel.Step;
import dev.consilium.run.CallKey;
import dev.consilium.run.Progress;
import dev.consilium.run.RunSpec;
import dev.consilium.support.Markdown;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The chair writes the answer in parallel parts. The first alone recommends; the others only
 * describe the record.
 */
public final class Synthesis extends Step {
  public static final int PARTS = 3;

  Synthesis() {
    super("synthesis", Progress.Phase.ANSWER, ReplyForm.MARKDOWN, 300);
  }

  public List<CallKey> parts(PanelState run) {
    return IntStream.rangeClosed(1, PARTS)
        .mapToObj(
            part ->
                new CallKey(
                    run.pass(),
                    run.deliberation().lastRound().number(),
                    name(),
                    CallKey.CHAIR,
                    "",
                    part))
        .toList();
  }

  @Override
  public Stream<CallKey> calls(PanelState run) {
    return parts(run).stream();
  }

  @Override
  public Stream<CallKey> inputs(PanelState run, CallKey call) {
    return Stream.concat(Solutions.withVotes(run), Steps.RESOLUTION.calls(run));
  }

  @Override
  public boolean isDue(PanelState run) {
    return run.deliberation().chosen().isPresent();
  }

  @Override
  public Need need(CallKey call) {
    return call.part() == 1 ? Need.VITAL : Need.WANTED;
  }

  @Override
  public Map<String, Object> values(PanelState run, CallKey call, int longestQuote) {
    PromptContext record = new PromptContext(run, call, longestQuote);
    PanelDeliberation deliberation = run.deliberation();
    String chosen = deliberation.chosen().orElseThrow();
    return Map.of(
        "solution",
        record.solution(chosen, call.round()),
        "solutions",
        record
            .rotated(1)
            .filter(l -> !l.equals(chosen))
            .map(l -> record.solution(l, call.round()))
            .toList(),
        "findings",
        record.findings(Finding::open),
        "votes",
        record.votes(),
        "ruling",
        deliberation.resolution().map(ruling -> record.quote(ruling.reason())).orElse(""),
        "recommends",
        call.part() == 1,
        "compares",
        call.part() == 2,
        "qualifies",
        call.part() == 3,
        "differ",
        deliberation.positionsDiffer());
  }

  /**
   * There is an answer once the recommendation is written, and the other parts are or never will
   * be.
   */
  @Override
  public List<PanelEvent> decide(PanelState run) {
    List<CallKey> parts = parts(run);
    if (run.deliberation().answer().isPresent()
        || !run.isFinished(parts.getFirst())
        || !parts.stream().allMatch(run::isSettled)) {
      return List.of();
    }
    String text =
        parts.stream()
            .flatMap(part -> run.reply(part, Reply.Prose.class).stream())
            .map(prose -> Markdown.closed(prose.text()))
            .collect(joining("\n\n"));
    return List.of(new PanelEvent.Answered(Instant.now(), text));
  }

  @Override
  public String noun() {
    return "part of the answer";
  }

  @Override
  public String describe(RunSpec spec, CallKey call) {
    return call.part() == 1 ? "recommendation" : "answer, part " + call.part() + ",";
  }
}
