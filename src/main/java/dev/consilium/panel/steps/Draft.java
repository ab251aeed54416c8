package dev.consilium.panel.steps;

import dev.consilium.panel.PanelEvent;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.panel.Step;
import dev.consilium.run.CallKey;
import dev.consilium.run.Progress;
import dev.consilium.support.Markdown;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** The chair answers at once. No analysis sees this first take, so that none is anchored by it. */
final class Draft extends Step {
  Draft() {
    super("draft", Progress.Phase.ANALYSE, ReplyForm.MARKDOWN, 900);
  }

  @Override
  public Stream<CallKey> calls(PanelState run) {
    return Stream.of(Solutions.FIRST_TAKE).filter(_ -> run.spec().agenda() != null);
  }

  @Override
  public Stream<CallKey> background(PanelState run, CallKey call) {
    return Steps.RESEARCH.turns(run, CallKey.CHAIR).stream();
  }

  @Override
  public boolean goesFirst() {
    return true;
  }

  @Override
  public List<PanelEvent> decide(PanelState run) {
    return run
        .reply(Solutions.FIRST_TAKE, Reply.Prose.class)
        .filter(_ -> run.deliberation().firstTake().isEmpty())
        .<PanelEvent>map(
            take -> new PanelEvent.Drafted(Instant.now(), Markdown.closed(take.text())))
        .stream()
        .toList();
  }

  @Override
  public String noun() {
    return "first take";
  }

  @Override
  public String ifLost(PanelState run, CallKey call) {
    return ", so the answer was written from the solutions alone";
  }
}
