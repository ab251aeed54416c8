package dev.consilium.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.consilium.models.Bill;
import dev.consilium.models.Usage;
import dev.consilium.run.Answer;
import dev.consilium.run.Ballot;
import dev.consilium.run.Deliberation;
import dev.consilium.run.Finding;
import dev.consilium.run.Movement;
import dev.consilium.run.Outcome;
import dev.consilium.run.Reply;
import dev.consilium.run.Round;
import dev.consilium.run.RunState;
import dev.consilium.run.Seat;
import dev.consilium.run.Steering;
import dev.consilium.run.Step;
import dev.consilium.support.Json;
import dev.consilium.support.Words;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** A run as the JSON object that scripts read. */
public final class JsonReport {
  private final RunState run;

  private JsonReport(RunState run) {
    this.run = run;
  }

  public static ObjectNode of(RunState run) {
    return new JsonReport(run).build();
  }

  private ObjectNode build() {
    Deliberation deliberation = run.deliberation();
    Round last = deliberation.lastRound();
    ObjectNode json = Json.MAPPER.createObjectNode();
    json.put("id", run.spec().id())
        .put("status", Words.lower(run.status()))
        .put("outcome", Outcome.headline(run))
        .put("error", StringUtils.trimToNull(run.reason()))
        .put("partial", run.isPartial())
        .put("saved", run.unsavedWarning().isEmpty())
        .put("approval", last.score().votes() == 0 ? null : last.score().mean())
        .put("threshold", run.spec().threshold())
        .put("rounds", last.number())
        .put("started_at", run.startedAt().toString())
        .put("problem", run.spec().problem())
        .put("chair_model", run.spec().chair().toString());
    run.spec().seats().forEach(seat -> seat(json.withArrayProperty("experts").addObject(), seat));
    ArrayNode attachments = json.putArray("attachments");
    run.spec()
        .material()
        .attachments()
        .forEach(
            a ->
                attachments
                    .addObject()
                    .put("name", a.name())
                    .put("kind", Words.lower(a.kind()))
                    .put("pages", a.pages()));
    ArrayNode votes = json.putArray("votes");
    last.ballots().stream()
        .filter(ballot -> !ballot.isPending())
        .forEach(b -> vote(votes.addObject(), b));
    findings(json.putArray("open_objections"), run.findings().objections());
    findings(json.putArray("findings"), run.findings().all());
    json.put("chosen", deliberation.chosen().map(this::name).orElse(null))
        .put("resolution", deliberation.resolution().map(Reply.Resolution::reason).orElse(null))
        .put("answer", deliberation.answer().orElse(null));
    decision(json);
    Outcome.losses(run).forEach(json.putArray("losses")::add);
    run.notes().forEach(json.putArray("notes")::add);
    ObjectNode usage = usage(json.putObject("usage"), run.bill());
    CostText.byStep(run)
        .forEach(
            (step, bill) ->
                usage(usage.withObjectProperty("by_step").putObject(Words.lower(step)), bill));
    CostText.bySeat(run)
        .forEach(
            (seat, bill) -> usage(usage.withObjectProperty("by_seat").putObject(name(seat)), bill));
    return json;
  }

  private void decision(ObjectNode json) {
    Answer answer = Answer.of(run);
    ArrayNode assumptions = json.putArray("assumptions");
    answer
        .assumptions()
        .forEach(
            a ->
                assumptions
                    .addObject()
                    .put("text", a.text())
                    .put("source", Words.lower(a.source()))
                    .put("flips_when", a.flipsWhen())
                    .put("check", a.check()));
    answer.missing().stream().map(Words::lower).forEach(json.putArray("missing")::add);
    answer.references().forEach(json.putArray("answer_refers_to")::add);
    answer.leftOut(run).stream().map(Finding::id).forEach(json.putArray("left_out")::add);
    run.steering().facts().forEach(json.putArray("facts")::add);
    ArrayNode citations = json.putArray("citations");
    run.citations()
        .all()
        .forEach(
            c ->
                citations
                    .addObject()
                    .put("file", c.file())
                    .put("quotation", c.quotation())
                    .put("check", Words.lower(c.check()))
                    .put(c.paged() ? "page" : "line", c.place()));
    ArrayNode movement = json.putArray("movement");
    Movement.of(run)
        .forEach(
            m ->
                m.movedBy().stream()
                    .map(Finding::id)
                    .forEach(
                        movement
                                .addObject()
                                .put("expert", m.seat().expert().id())
                                .put("first", m.first())
                                .put("last", m.last())
                                .putArray("accepted")
                            ::add));
    ArrayNode earlier = json.putArray("earlier_answers");
    run.passes()
        .later()
        .forEach(
            pass ->
                earlier
                    .addObject()
                    .put("outcome", pass.earlierOutcome())
                    .put("answer", pass.earlierAnswer())
                    .put("replaced_because", pass.why()));
    for (Steering.Aside aside : run.steering().asides()) {
      json.withArrayProperty(aside.call().step() == Step.SINGLE ? "single_calls" : "questions")
          .addObject()
          .put("expert", name(aside.call().speaker()))
          .put("question", aside.question())
          .put(
              "reply",
              run.reply(aside.call(), Reply.Prose.class).map(Reply.Prose::text).orElse(null));
    }
  }

  private void seat(ObjectNode json, Seat seat) {
    json.put("id", seat.expert().id())
        .put("letter", seat.letter())
        .put("model", seat.model().toString())
        .put("analysis", run.analysis(seat.letter()).orElse(null));
  }

  private void vote(ObjectNode json, Ballot ballot) {
    json.put("voter", name(ballot.voter()))
        .put("solution", name(ballot.solution()))
        .put("round", ballot.call().round());
    Reply.Vote vote = ballot.vote();
    if (vote == null) {
      json.put("verdict", "ABSTAIN").put("reason", run.lost().get(ballot.call()));
    } else {
      json.put("verdict", vote.verdict().name())
          .put("reason", vote.reason())
          .put("same_course", vote.sameCourse());
    }
  }

  private void findings(ArrayNode json, List<Finding> findings) {
    for (Finding finding : findings) {
      ObjectNode entry =
          json.addObject()
              .put("id", finding.id())
              .put("severity", Words.lower(finding.severity()))
              .put("raised_by", name(finding.raisedBy()))
              .put("solution", name(finding.target()))
              .put("text", finding.text())
              .put("open", finding.open())
              .put("dismissed", StringUtils.trimToNull(finding.dismissal()));
      Reply.Response response = finding.response();
      if (response != null) {
        entry.putObject("response").put("accepted", response.agreed()).put("text", response.text());
      }
    }
  }

  public static ObjectNode usage(ObjectNode json, Bill bill) {
    Usage usage = bill.usage();
    return json.put("calls", bill.calls())
        .put("input_tokens", usage.input())
        .put("cached_input_tokens", usage.cacheRead())
        .put("cache_write_tokens", usage.cacheWrite())
        .put("output_tokens", usage.output())
        .put("reasoning_tokens", usage.reasoning())
        .put("estimated", usage.estimated())
        .put(
            "cost_usd",
            bill.hasUnknown()
                ? null
                : BigDecimal.valueOf(bill.known()).setScale(6, RoundingMode.HALF_UP));
  }

  private String name(String speaker) {
    return run.spec().name(speaker);
  }
}
