package dev.consilium.panel;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.consilium.panel.steps.Rate;
import dev.consilium.panel.steps.Solutions;
import dev.consilium.panel.steps.Steps;
import dev.consilium.report.AnswerText;
import dev.consilium.report.JsonReport;
import dev.consilium.report.Points;
import dev.consilium.run.CallKey;
import dev.consilium.run.Outcome;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Notes what was said in a played run, and when, and checks the panel's promises against that. */
final class Witness {
  private final Map<CallKey, Integer> startedAt = new HashMap<>();
  private final Map<CallKey, Integer> landedAt = new HashMap<>();
  private final Set<CallKey> lost = new HashSet<>();
  private final Map<CallKey, JsonNode> said = new HashMap<>();

  /** The ids of the blocking findings that nobody with the right to do so has settled. */
  private final Set<String> objections = new HashSet<>();

  private int clock;
  private int lastFact;

  void started(CallKey call) {
    startedAt.put(call, ++clock);
  }

  void factAdded() {
    lastFact = ++clock;
  }

  void lost(CallKey call) {
    lost.add(call);
  }

  /** {@code run} already has the reply. */
  void landed(PanelState run, CallKey call, JsonNode reply) {
    lost.remove(call);
    landedAt.put(call, ++clock);
    said.put(call, reply);
    if (Steps.VOTE.is(call) || Steps.SIGNOFF.is(call)) {
      reply
          .path("answers")
          .valueStream()
          .filter(answer -> answer.path("agreed").asBoolean())
          .forEach(answer -> objections.remove(answer.path("finding").asText()));
    }
    List<Finding> raised = run.findings().from(call).stream().filter(Finding::isObjection).toList();
    assertThat(raised)
        .extracting(Finding::text)
        .containsAll(reply.path("findings").findValuesAsText("text"));
    if (objected(call)) {
      assertThat(raised).as("%s objects", call).isNotEmpty();
    }
    raised.forEach(finding -> objections.add(finding.id()));
  }

  private boolean objected(CallKey call) {
    return said.containsKey(call) && said.get(call).path("verdict").asText().equals("OBJECT");
  }

  void check(PanelState run) {
    assertThat(run.findings().objections()).extracting(Finding::id).containsAll(objections);
    assertThat(Points.standing(run))
        .as("dissent from the chair's text is never folded away")
        .containsAll(run.findings().objections().stream().filter(Finding::isOnChair).toList());
    Round last = run.deliberation().lastRound();
    for (Ballot ballot : last.ballots()) {
      if (objected(ballot.call())) {
        assertThat(ballot.is(Verdict.OBJECT)).as("%s objects", ballot.call()).isTrue();
        assertThat(Outcome.headline(run)).contains("open objection");
      }
    }
    last.seats().forEach(seat -> checkSignOff(run, seat));
    checkRatings(run);
    assertThat(run.deliberation().furtherEdits())
        .filteredOn(PanelEvent.EditOrdered::forObjection)
        .hasSizeLessThanOrEqualTo(1);
    assertThat(Steps.GRAPH.decide(run)).as("nothing is decided twice").isEmpty();
    assertThat(AnswerText.of(run)).contains(run.deliberation().answer().orElseThrow());
    assertThat(JsonReport.of(run).path("partial").asBoolean()).isEqualTo(run.isPartial());
    if (!run.isPartial()) {
      checkWhole(run, last);
    }
  }

  /** A seat's last readable word on this pass's answer counts, if it is an objection. */
  private void checkSignOff(PanelState run, String seat) {
    Optional<CallKey> latest =
        latest(
            call ->
                Steps.SIGNOFF.is(call) && call.speaker().equals(seat) && call.pass() == run.pass());
    if (latest.filter(this::objected).isPresent()) {
      assertThat(Steps.SIGNOFF.of(run, seat).map(Reply.Vote::verdict)).contains(Verdict.OBJECT);
      assertThat(AnswerText.of(run))
          .containsSubsequence("open objection", " against", "## Open objections");
      assertThat(run.deliberation().furtherEdits()).as("an objection earns an edit").isNotEmpty();
    }
  }

  private void checkRatings(PanelState run) {
    List<Rate.Rated> options = Steps.RATE.options(run);
    for (String seat : run.deliberation().lastRound().seats()) {
      JsonNode ratings =
          said.getOrDefault(
              run.key(run.deliberation().lastRound().number(), Steps.RATE, seat, ""),
              MissingNode.getInstance());
      List<String> verdicts = ratings.findValuesAsText("verdict");
      IntStream.range(0, verdicts.size())
          .forEach(
              i ->
                  assertThat(options.get(i).ratings().get(seat).verdict())
                      .hasToString(verdicts.get(i)));
    }
  }

  private Optional<CallKey> latest(Predicate<CallKey> wanted) {
    return landedAt.keySet().stream().filter(wanted).max(Comparator.comparing(landedAt::get));
  }

  /** Every call followed what it should have read, and the answer followed them all. */
  private void checkWhole(PanelState run, Round last) {
    CallKey edit = latest(Steps.SYNTHESIS::is).orElseThrow();
    assertThat(edit).isEqualTo(Steps.SYNTHESIS.key(run, run.deliberation().edition()));
    assertThat(startedAt.get(edit)).as("the answer heard the last fact").isGreaterThan(lastFact);
    assertThat(last.seats()).hasSameSizeAs(run.spec().seats());
    assertThat(last.ballots()).hasSize(last.seats().size() * (last.seats().size() - 1));
    // Only an edit that nobody went on to contest may have been written beside the votes.
    boolean isEarly =
        run.pass() == 1
            && last.number() == 1
            && edit.part() == 1
            && run.deliberation().hasConsensus()
            && last.ballots().stream().noneMatch(ballot -> objected(ballot.call()))
            && said.keySet().stream()
                .filter(Steps.AMENDMENT::is)
                .allMatch(call -> said.get(call).path("same_course").asBoolean());
    for (Ballot ballot : last.ballots()) {
      int round = ballot.call().round();
      CallKey amendment = run.key(round, Steps.AMENDMENT, ballot.solution(), "");
      follows(amendment, run.key(round, Steps.REVIEW, ballot.voter(), ballot.solution()));
      follows(amendment, run.key(round, Steps.META, CallKey.CHAIR, ""));
      follows(ballot.call(), amendment);
      if (!isEarly) {
        follows(edit, ballot.call());
      }
    }
    boolean lean = run.spec().agenda().lean();
    for (String seat : last.seats()) {
      CallKey review = run.key(1, Steps.REVIEW, seat, CallKey.CHAIR);
      follows(review, Solutions.FIRST_TAKE);
      follows(edit, review);
      if (!lean) {
        follows(Steps.SIGNOFF.key(run, seat), edit);
      }
      if (!Steps.FRAME.options(run).isEmpty()) {
        CallKey rating = run.key(last.number(), Steps.RATE, seat, "");
        Steps.CHALLENGE.calls(run).forEach(argued -> follows(rating, argued));
        if (!isEarly) {
          follows(edit, rating);
        }
      }
    }
    assertThat(Steps.CHALLENGE.calls(run))
        .hasSizeGreaterThanOrEqualTo(lean ? 0 : 1)
        .allSatisfy(argued -> follows(edit, argued));
    Steps.NOTES.keys(run).forEach(notes -> follows(notes, edit));
  }

  private void follows(CallKey later, CallKey earlier) {
    assertThat(lost).doesNotContain(earlier, later);
    assertThat(startedAt.get(later))
        .as("%s follows %s", later, earlier)
        .isGreaterThan(landedAt.get(earlier));
  }
}
