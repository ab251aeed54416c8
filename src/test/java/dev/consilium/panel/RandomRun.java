package dev.consilium.panel;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.consilium.models.ModelTraits;
import dev.consilium.panel.steps.Solutions;
import dev.consilium.panel.steps.Steps;
import dev.consilium.run.CallKey;
import dev.consilium.run.Status;
import dev.consilium.seats.Seat;
import dev.consilium.support.Json;
import dev.consilium.testing.Asked;
import dev.consilium.testing.BareRuns;
import dev.consilium.testing.Replies;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;

/** Plays a run at random: its order, losses, replies and stops, and what the user adds. */
final class RandomRun {
  private static final ModelTraits ROOMY = ModelTraits.selfHosted(1_000_000, false);
  private static final int MOST_SEATS = 5;
  static final List<String> VERDICTS =
      List.of("APPROVE", "APPROVE", "APPROVE", "CONCERNS", "OBJECT");
  private static final List<UnaryOperator<String>> FORMS =
      List.of(
          reply -> reply,
          reply -> "```json\n" + reply + "\n```",
          reply -> Replies.json(Replies.reply("A draft.")) + "\nOn reflection:\n" + reply,
          reply ->
              reply.contains("OBJECT")
                  ? reply + "\nOnce fixed: " + reply.replace("OBJECT", "APPROVE")
                  : reply,
          reply -> reply.replace("Because", "Because\n"));

  private final Random random;
  private final Witness witness = new Witness();

  /** Calls in flight, each with the run as it was when it started. */
  private final Map<CallKey, PanelState> running = new LinkedHashMap<>();

  private PanelState run;
  private int replies;

  RandomRun(int experts, int rounds, Random random) {
    this.random = random;
    run =
        BareRuns.started(
            experts,
            rounds,
            List.of("Shard", "Wait").subList(0, Math.max(0, random.nextInt(5) - 2)),
            random.nextInt(6) == 0);
  }

  /**
   * Takes an answered run further: by a retry if anything was lost, by one more round or by one
   * more seat.
   */
  void goFurther() {
    List<String> speakers = Reopening.retryableSpeakers(run);
    int choice = random.nextInt(8);
    if (choice == 0) {
      run = run.after(Reopening.addRound(run, "you asked"));
    } else if (choice == 1 && run.spec().seats().size() < MOST_SEATS) {
      addSeat();
    } else if (!speakers.isEmpty()) {
      run = run.after(Reopening.retry(run, pick(speakers)));
    }
  }

  void playToTheAnswer() {
    while (!run.status().isAnswered()) {
      assertThat(replies).as("the run ends").isLessThan(3000);
      for (CallKey call : Steps.GRAPH.ready(run)) {
        if (running.putIfAbsent(call, run) == null) {
          witness.started(call);
        }
      }
      int chance = random.nextInt(run.deliberation().isDecided() ? 16 : 160);
      if (run.isConcluded() || Steps.GRAPH.obstacle(run).isPresent() || chance < 2) {
        stopAndGoOn();
      } else if (chance == 2) {
        run = BareRuns.after(run, fact());
      } else {
        assertThat(running).as("the run is never stuck").isNotEmpty();
        land(pick(List.copyOf(running.keySet())));
      }
    }
    witness.check(run);
  }

  private void stopAndGoOn() {
    running.clear();
    run = run.after(Closing.of(run, Instant.EPOCH, Status.STOPPED, "Stopped."));
    if (run.status().isAnswered()) {
      return;
    }
    int choice = random.nextInt(6);
    if (choice == 0 && run.spec().seats().size() < MOST_SEATS) {
      addSeat();
    } else {
      run = run.after(choice == 1 ? Reopening.resume(run, List.of(fact())) : Reopening.resume(run));
    }
  }

  private PanelEvent fact() {
    witness.factAdded();
    return new PanelEvent.FactAdded(Instant.EPOCH, "A fact.", null);
  }

  private void addSeat() {
    Seat seat = BareRuns.started(run.spec().seats().size() + 1, 1).spec().seats().getLast();
    run =
        run.after(
            Reopening.seat(
                run,
                new PanelEvent.Seated(Instant.EPOCH, seat, run.spec().routing()),
                Solutions.analysisKey(seat.letter())));
  }

  private <T> T pick(List<T> items) {
    return items.get(random.nextInt(items.size()));
  }

  private void land(CallKey call) {
    PanelState inputs = running.remove(call);
    Step step = run.step(call);
    replies++;
    if (step.need(call) != Step.Need.VITAL
        && random.nextInt(run.deliberation().isDecided() ? 8 : 16) == 0) {
      witness.lost(call);
      run = BareRuns.after(run, new PanelEvent.Lost(Instant.EPOCH, call, "lost"));
      return;
    }
    Asked asked = asked(inputs, call);
    JsonNode reply = reply(asked);
    String text =
        step.isStructured() ? pick(FORMS).apply(Replies.json(reply)) : "Prose " + replies + ".";
    run =
        BareRuns.after(
            run, new PanelEvent.Finished(Instant.EPOCH, call, step.read(inputs, call, text)));
    witness.landed(run, call, reply);
  }

  /** The call as a model with room for all of it would receive it. */
  static Asked asked(PanelState run, CallKey call) {
    return Asked.of(PromptWriter.write(run, run, call, ROOMY, List.of()).prompt());
  }

  private JsonNode reply(Asked asked) {
    ObjectNode reply = Replies.reply("Because " + replies).put("choice", asked.solution());
    return switch (asked.step()) {
      case "frame" ->
          random.nextBoolean()
              ? Replies.frame("")
              : Replies.naming(Replies.naming(Replies.frame(""), "Now", "Shard"), "Later", "Shard");
      case "amendment" ->
          Replies.answering(
              reply.put("same_course", random.nextInt(8) > 0),
              asked,
              true,
              random.nextBoolean() ? "" : "…");
      case "rate" -> Json.treeOrMissing(Replies.ratings(asked, pick(VERDICTS), pick(VERDICTS)));
      // The chair claims to have met every finding on the first take.
      case "notes" -> Replies.notes(asked).put("choice", asked.solution());
      case "review", "meta", "resolution" -> perhapsBlocking(reply, asked);
      case "vote", "signoff" -> verdict(perhapsBlocking(reply, asked), asked);
      default -> reply;
    };
  }

  private ObjectNode perhapsBlocking(ObjectNode reply, Asked asked) {
    return random.nextInt(4) == 0
        ? Replies.raising(reply, "blocking", "Objection " + replies, asked.solution())
        : reply;
  }

  private ObjectNode verdict(ObjectNode reply, Asked asked) {
    reply.put("verdict", pick(VERDICTS)).put("same_course", random.nextInt(4) > 0);
    if (random.nextBoolean()) {
      reply.put("summary", "");
    }
    asked.findingIds().stream()
        .filter(_ -> random.nextInt(5) > 0)
        .forEach(
            id ->
                reply
                    .withArrayProperty("answers")
                    .addObject()
                    .put("finding", id)
                    .put("agreed", random.nextBoolean())
                    .put("text", ""));
    return reply;
  }
}
