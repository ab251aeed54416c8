package dev.consilium.store.format1;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.consilium.support.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Rewrites one run's events, adding after each what the old rules decided because of it. What is
 * written for an event depends only on those before it, so an older backup's events stay a prefix
 * of the newer ones.
 */
final class RunUpgrade {
  private final OldRules run;
  private final List<ObjectNode> written = new ArrayList<>();
  private final Map<Integer, OldRules.Round> planned = new HashMap<>();
  private final Set<OldKey> counted = new HashSet<>();

  /** The latest event of each kind that a change of the rounds voids. */
  private final Map<String, Object> concluded = new HashMap<>();

  private JsonNode at = MissingNode.getInstance();
  private int asides;

  RunUpgrade(JsonNode started) {
    run = new OldRules(started.required("spec"));
    planned.put(1, run.rounds().getFirst());
  }

  /** The events that stand for {@code old}. */
  List<ObjectNode> upgrade(ObjectNode old) {
    written.clear();
    at = old.required("at");
    switch (old.required("type").asText()) {
      case "started", "noted", "cited", "capped", "reseated", "fact_added", "ended" -> {
        return List.of(old);
      }
      case "charged" -> {
        return List.of(old.putPOJO("call", OldKey.of(old.required("call"))));
      }
      case "finished", "lost" -> settle(old);
      case "dismissed" -> {
        written.add(old);
        run.findings.dismiss(old.required("finding").asText());
      }
      case "resumed" -> resume();
      case "seat_retried" -> retry(old.required("seat").asText());
      case "round_added" -> beginPass(old.required("why").asText(), true, List.of());
      case "questioned" ->
          aside("question", old.required("seat").asText(), old.required("question").asText());
      case "compared" -> aside("single", OldKey.CHAIR, "");
      default -> throw new IllegalArgumentException("Not an event of format 1");
    }
    decide();
    return List.copyOf(written);
  }

  private void write(String type, Object fields) {
    written.add(
        Json.MAPPER
            .createObjectNode()
            .put("type", type)
            .<ObjectNode>set("at", at)
            .setAll(Json.MAPPER.<ObjectNode>valueToTree(fields)));
  }

  private void settle(ObjectNode old) {
    OldKey call = OldKey.of(old.required("call"));
    written.add(old.putPOJO("call", call));
    OldFindings.Change change = new OldFindings.Change();
    if (old.get("reply") instanceof ObjectNode reply) {
      if (call.step().matches("vote|resolution")) {
        reply.putArray("objections");
      }
      run.replies.put(call, reply);
      run.lost.remove(call);
      run.findings.read(call, reply, run::isDropped, change);
    } else {
      old.required("reason");
      run.lost.add(call);
    }
    run.findings.settleAccepted(run::isDropped, change);
    if (!change.isEmpty()) {
      write("findings_changed", change);
    }
  }

  private void resume() {
    List<OldKey> again =
        run.lost.stream()
            .filter(call -> run.replies.keySet().stream().noneMatch(done -> done.buildsOn(call)))
            .toList();
    write("resumed", Map.of("again", again));
    forget(again);
  }

  private void retry(String seat) {
    int last = run.rounds().size();
    List<OldKey> lost =
        run.losses().stream()
            .filter(
                call ->
                    call.speaker().equals(seat) && (run.isDropped(seat) || call.round() == last))
            .toList();
    // The votes on a solution were cast again once its amendment was made.
    Stream<OldKey> votes =
        run.replies.keySet().stream()
            .filter(
                vote ->
                    vote.step().equals("vote")
                        && vote.target().equals(seat)
                        && lost.stream()
                            .anyMatch(
                                call ->
                                    call.step().equals("amendment")
                                        && call.round() == vote.round()));
    boolean rejoins = run.isDropped(seat);
    beginPass(
        run.label(seat) + " was retried", false, Stream.concat(lost.stream(), votes).toList());
    if (rejoins) {
      run.joined.put(seat, last);
    }
  }

  private void beginPass(String why, boolean addsRound, List<OldKey> again) {
    OldRules.Round last = run.rounds().getLast();
    write(
        "pass_begun",
        Map.of(
            "again",
            again,
            "pass",
            Map.of(
                "number",
                run.pass() + 1,
                "why",
                why,
                "earlierOutcome",
                run.headline(last),
                "earlierAnswer",
                run.answer(last).orElse(""))));
    run.fixedRounds = last.number() + (addsRound ? 1 : 0);
    run.addedRounds.add(addsRound ? run.fixedRounds : 0);
    forget(again);
  }

  private void forget(List<OldKey> again) {
    for (OldKey call : again) {
      run.lost.remove(call);
      run.replies.remove(call);
      if (counted.remove(call)) {
        planned.keySet().removeIf(round -> round > call.round());
        counted.removeIf(ballot -> ballot.round() > call.round());
      }
    }
    concluded.clear();
  }

  private void aside(String step, String speaker, String question) {
    write(
        "aside_asked",
        Map.of(
            "aside",
            Map.of(
                "call",
                new OldKey(run.pass(), run.rounds().size(), step, speaker, "", ++asides),
                "question",
                question)));
  }

  private void decide() {
    List<OldRules.Round> rounds = run.rounds();
    for (OldRules.Round round : rounds) {
      if (!round.equals(planned.put(round.number(), round))) {
        write(
            "round_planned",
            Map.of(
                "round",
                round.number(),
                "pass",
                round.pass(),
                "seats",
                round.seats(),
                "kept",
                round.kept()));
        concluded.clear();
      }
      round.ballots().stream()
          .filter(ballot -> run.isSettled(ballot) && counted.add(ballot))
          .forEach(this::count);
    }
    OldRules.Round last = rounds.getLast();
    run.voting(last)
        .ifPresent(
            voting -> {
              conclude("voting_ended", voting);
              run.chosen(last)
                  .ifPresent(
                      solution ->
                          conclude(
                              "chosen",
                              voting.consensus()
                                  ? Map.of("solution", solution)
                                  : Map.of("solution", solution, "ruling", run.resolution(last))));
            });
    run.answer(last)
        .ifPresent(
            text -> {
              conclude("answered", Map.of("text", text));
              conclude(
                  "finished",
                  Map.of(
                      "call",
                      new OldKey(run.pass(), last.number(), "notes", OldKey.CHAIR, "", 1),
                      "reply",
                      new OldAnswer(text)
                          .notes(run.findings.seriousAndAccepted(run.chosen(last).orElse("")))));
            });
  }

  private void count(OldKey ballot) {
    write(
        "counted",
        run.lost.contains(ballot)
            ? Map.of("call", ballot, "tenths", 0)
            : Map.of("call", ballot, "source", ballot, "tenths", run.tenths(List.of(ballot))));
    concluded.clear();
  }

  private void conclude(String type, Object fields) {
    if (!fields.equals(concluded.put(type, fields))) {
      write(type, fields);
    }
  }
}
