package dev.consilium.panel.steps;

import dev.consilium.panel.PanelDeliberation;
import dev.consilium.panel.PanelEvent;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.panel.Verdict;
import dev.consilium.run.CallKey;
import dev.consilium.run.Progress;
import dev.consilium.run.RunSpec;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Each expert judges the answer itself. It is no part of the approval score. */
public final class Signoff extends Judging {
  Signoff() {
    super("signoff", Progress.Phase.ANSWER, 120);
  }

  /** The call in which a seat judges the present answer. */
  public CallKey key(PanelState run, String seat) {
    return key(run, seat, Math.max(1, run.deliberation().edition()));
  }

  private CallKey key(PanelState run, String seat, int edition) {
    return run.closingKey(this, seat, CallKey.CHAIR, edition);
  }

  /**
   * A seat's verdict on the present answer. If that is lost, an objection to an earlier edit
   * stands.
   */
  public Optional<Reply.Vote> of(PanelState run, String seat) {
    return run.reply(key(run, seat), Reply.Vote.class)
        .or(
            () ->
                IntStream.iterate(
                        run.deliberation().edition() - 1,
                        edition -> edition > 0,
                        edition -> edition - 1)
                    .boxed()
                    .flatMap(
                        edition -> run.reply(key(run, seat, edition), Reply.Vote.class).stream())
                    .findFirst()
                    .filter(
                        vote ->
                            vote.verdict() == Verdict.OBJECT
                                && run.lost().containsKey(key(run, seat))));
  }

  Stream<CallKey> on(PanelState run, int edition) {
    return Frame.agenda(run).lean() || !Steps.SYNTHESIS.isShown(run, edition)
        ? Stream.empty()
        : run.deliberation().lastRound().seats().stream().map(seat -> key(run, seat, edition));
  }

  @Override
  public double citedShare() {
    return 0.3;
  }

  @Override
  public Stream<CallKey> calls(PanelState run) {
    return Steps.SYNTHESIS.editions(run).flatMap(edition -> on(run, edition));
  }

  @Override
  public Stream<CallKey> inputs(PanelState run, CallKey call) {
    return Stream.of(Steps.SYNTHESIS.key(run, call.part()));
  }

  @Override
  public boolean isDue(PanelState run, CallKey call) {
    return call.part() <= run.deliberation().edition();
  }

  @Override
  public Map<String, Object> values(PanelState run, CallKey call, int longestQuote) {
    PromptContext record = new PromptContext(run, call, longestQuote);
    return Map.of(
        "answer",
        run.citations().marked(Steps.SYNTHESIS.text(run, call.part())),
        "position",
        record.position(call.speaker()),
        "findings",
        record.findings(f -> f.isFor(call) && f.isObjection()),
        "elsewhere",
        record.texts(EarlyEdit.toRecheck(run, call)));
  }

  /** An objection earns one more edit in each pass, and after that it stands. */
  @Override
  public List<PanelEvent> decide(PanelState run) {
    PanelDeliberation deliberation = run.deliberation();
    boolean earned =
        deliberation.edition() > deliberation.furtherEdits().size()
            && deliberation.furtherEdits().stream().noneMatch(PanelEvent.EditOrdered::forObjection)
            && on(run, deliberation.edition())
                .flatMap(call -> run.reply(call, Reply.Vote.class).stream())
                .anyMatch(vote -> vote.verdict() == Verdict.OBJECT);
    return earned ? List.of(new PanelEvent.EditOrdered(Instant.now(), true, false)) : List.of();
  }

  @Override
  protected boolean isMissed(PanelState run, CallKey lost) {
    return lost.equals(key(run, lost.speaker()));
  }

  @Override
  public String noun() {
    return "sign-off";
  }

  @Override
  public String describe(RunSpec spec, CallKey call) {
    return call.part() == 1 ? noun() : "sign-off of edit " + call.part();
  }

  @Override
  public String doing() {
    return "Signing off";
  }
}
