package dev.consilium.panel;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.consilium.models.ModelTraits;
import dev.consilium.panel.steps.Steps;
import dev.consilium.run.CallKey;
import dev.consilium.run.Outcome;
import dev.consilium.run.Progress;
import dev.consilium.run.Status;
import dev.consilium.testing.Asked;
import dev.consilium.testing.BareRuns;
import dev.consilium.testing.Replies;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Plays a run at random, and checks the panel's promises against its own notes of what was said.
 */
final class Play {
  private static final ModelTraits ROOMY = ModelTraits.selfHosted(1_000_000, false);
  private static final List<UnaryOperator<String>> FORMS =
      List.of(
          reply -> reply,
          reply -> "```json\n" + reply + "\n```",
          reply -> Replies.json(Replies.reply("A draft.")) + "\nOn reflection:\n" + reply,
          reply -> reply.replace("Because", "Because\n"));

  PanelState run;
  private final Random random;

  /** Calls in flight, each with the run as it was when it started. */
  private final Map<CallKey, PanelState> running = new LinkedHashMap<>();

  private final Map<CallKey, Integer> startedAt = new HashMap<>();
  private final Map<CallKey, Integer> landedAt = new HashMap<>();
  private final Set<CallKey> lost = new HashSet<>();
  private final Map<CallKey, String> verdicts = new HashMap<>();

  /** The blocking findings that nobody with the right to do so has settled. */
  private final Set<String> objections = new HashSet<>();

  private int clock;

  Play(int experts, int rounds, Random random) {
    this.random = random;
    run = BareRuns.started(experts, rounds);
  }

  void retry(String seat) {
    run = run.after(Reopening.retry(run, seat));
  }

  void toTheAnswer() {
    while (run.deliberation().answer().isEmpty()) {
      if (run.deliberation().lastRound().seats().size() < 2 || random.nextInt(40) == 0) {
        running.clear();
        run = run.after(new PanelEvent.Ended(Instant.EPOCH, Status.STOPPED, "Stopped."));
        run = run.after(Reopening.resume(run));
      }
      for (CallKey call : Steps.GRAPH.ready(run)) {
        if (running.putIfAbsent(call, run) == null) {
          startedAt.put(call, ++clock);
        }
      }
      assertThat(running).as("the run is never stuck").isNotEmpty();
      land(List.copyOf(running.keySet()).get(random.nextInt(running.size())));
    }
    running.clear();
    run =
        run.after(
            new PanelEvent.Ended(
                Instant.EPOCH,
                run.deliberation().hasConsensus() ? Status.CONSENSUS : Status.RESOLVED,
                ""));
    check();
  }

  private void land(CallKey call) {
    PanelState inputs = running.remove(call);
    if (run.step(call).phase() != Progress.Phase.ANSWER && random.nextInt(10) == 0) {
      lost.add(call);
      run = BareRuns.after(run, new PanelEvent.Lost(Instant.EPOCH, call, "lost"));
      return;
    }
    Asked asked = Asked.of(PromptWriter.write(inputs, inputs, call, ROOMY, List.of()).prompt());
    String text =
        run.step(call).isStructured()
            ? FORMS.get(random.nextInt(FORMS.size())).apply(Replies.json(reply(call, asked)))
            : "Prose.";
    lost.remove(call);
    landedAt.put(call, ++clock);
    run =
        BareRuns.after(
            run,
            new PanelEvent.Finished(Instant.EPOCH, call, run.step(call).read(inputs, call, text)));
  }

  private ObjectNode reply(CallKey call, Asked asked) {
    ObjectNode reply = Replies.reply("Because " + clock).put("choice", asked.solution());
    if (Steps.AMENDMENT.is(call)) {
      return Replies.answering(reply, asked, true, random.nextBoolean() ? "" : "…");
    }
    if (random.nextInt(4) == 0) {
      String text = "Objection " + clock;
      reply
          .withArrayProperty("findings")
          .addObject()
          .put("solution", asked.solution())
          .put("severity", "blocking")
          .put("text", text);
      objections.add(text);
    }
    if (Steps.VOTE.is(call)) {
      verdicts.put(
          call,
          List.of("APPROVE", "APPROVE", "APPROVE", "CONCERNS", "OBJECT").get(random.nextInt(5)));
      reply.put("verdict", verdicts.get(call));
      if (random.nextBoolean()) {
        reply.put("summary", "");
      }
      for (String id : asked.findingIds()) {
        boolean settles = random.nextBoolean();
        reply
            .withArrayProperty("answers")
            .addObject()
            .put("finding", id)
            .put("agreed", settles)
            .put("text", "");
        if (settles) {
          objections.remove(run.findings().find(id).orElseThrow().text());
        }
      }
    }
    return reply;
  }

  private void check() {
    assertThat(run.findings().objections()).extracting(Finding::text).containsAll(objections);
    Round last = run.deliberation().lastRound();
    for (Ballot ballot : last.ballots()) {
      if ("OBJECT".equals(verdicts.get(ballot.call()))) {
        assertThat(ballot.is(Verdict.OBJECT)).as("%s objects", ballot.call()).isTrue();
        assertThat(Outcome.headline(run)).contains("open objection");
      }
    }
    assertThat(Steps.GRAPH.decide(run)).as("nothing is decided twice").isEmpty();
    if (!run.isPartial()) {
      checkWhole(last);
    }
  }

  /**
   * Every vote followed its solution's amendment, which followed its reviews, and the answer
   * followed them all.
   */
  private void checkWhole(Round last) {
    assertThat(last.seats()).hasSameSizeAs(run.spec().seats());
    assertThat(last.ballots()).hasSize(last.seats().size() * (last.seats().size() - 1));
    for (Ballot ballot : last.ballots()) {
      int round = ballot.call().round();
      CallKey amendment = run.key(round, Steps.AMENDMENT, ballot.solution(), "");
      follows(amendment, run.key(round, Steps.REVIEW, ballot.voter(), ballot.solution()));
      follows(amendment, run.key(round, Steps.META, CallKey.CHAIR, ""));
      follows(ballot.call(), amendment);
      follows(Steps.SYNTHESIS.key(run, 1), ballot.call());
    }
  }

  private void follows(CallKey later, CallKey earlier) {
    assertThat(lost).doesNotContain(earlier);
    assertThat(startedAt.get(later))
        .as("%s follows %s", later, earlier)
        .isGreaterThan(landedAt.get(earlier));
  }
}
