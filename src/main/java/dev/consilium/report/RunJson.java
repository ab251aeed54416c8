package dev.consilium.report;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_EMPTY;
import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.consilium.attachments.Attachment;
import dev.consilium.attachments.Citation;
import dev.consilium.panel.Ballot;
import dev.consilium.panel.Finding;
import dev.consilium.panel.Notes;
import dev.consilium.panel.PanelDeliberation;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.panel.Round;
import dev.consilium.panel.Step;
import dev.consilium.panel.steps.Conversation;
import dev.consilium.panel.steps.Solutions;
import dev.consilium.panel.steps.Steps;
import dev.consilium.run.Outcome;
import dev.consilium.run.RunSpec;
import dev.consilium.seats.Seat;
import dev.consilium.support.Words;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A run as scripts read it. These names are a promise to them. */
record RunJson(
    String id,
    String status,
    String outcome,
    @Nullable String decision,
    @Nullable String error,
    boolean partial,
    boolean saved,
    @Nullable Double approval,
    BigDecimal threshold,
    int rounds,
    String startedAt,
    String title,
    String problem,
    String chairModel,
    List<Expert> experts,
    List<Attached> attachments,
    @JsonInclude(NON_NULL) @Nullable RepositoryJson repository,
    List<Vote> votes,
    List<Raised> openObjections,
    List<Raised> findings,
    @Nullable String chosen,
    @Nullable String resolution,
    @Nullable String answer,
    @Nullable String firstTake,
    List<AdviceJson.Change> changes,
    List<AdviceJson.Question> openQuestions,
    AdviceJson.@Nullable Lack missingExpert,
    List<AdviceJson.Option> options,
    List<AdviceJson.Case> cases,
    List<AdviceJson.Verdict> signOff,
    boolean againstVotes,
    List<Notes.Point> points,
    Map<String, String> reasoning,
    List<Assumption> assumptions,
    List<String> missing,
    List<String> answerRefersTo,
    List<String> leftOut,
    List<String> facts,
    List<Quotation> citations,
    List<Moved> movement,
    List<Earlier> earlierAnswers,
    @JsonInclude(NON_EMPTY) List<Aside> questions,
    @JsonInclude(NON_EMPTY) List<Aside> singleCalls,
    List<String> losses,
    List<String> notes,
    UsageJson usage) {

  record Expert(String id, String letter, String model, @Nullable String analysis) {}

  record Attached(String name, String kind, int pages) {}

  record Vote(
      String voter,
      String solution,
      int round,
      String verdict,
      @Nullable String reason,
      @JsonInclude(NON_NULL) @Nullable Boolean sameCourse) {}

  record Raised(
      String id,
      String severity,
      String raisedBy,
      String solution,
      String text,
      boolean open,
      @Nullable String dismissed,
      @JsonInclude(NON_NULL) @Nullable Response response) {}

  record Response(boolean accepted, String text) {}

  record Assumption(String text, String source, String flipsWhen, String check) {}

  record Quotation(
      String file,
      String quotation,
      String check,
      @JsonInclude(NON_NULL) @Nullable Integer page,
      @JsonInclude(NON_NULL) @Nullable Integer line) {}

  record Moved(String expert, String first, String last, List<String> accepted) {}

  record Earlier(String outcome, String answer, String replacedBecause) {}

  record Aside(String expert, String question, @Nullable String reply) {}

  static RunJson of(PanelState run) {
    RunSpec spec = run.spec();
    PanelDeliberation deliberation = run.deliberation();
    Round last = deliberation.lastRound();
    Notes notes = Steps.NOTES.of(run);
    AdviceJson advice = new AdviceJson(run);
    return new RunJson(
        spec.id(),
        Words.lower(run.status()),
        Outcome.headline(run),
        AnswerText.decision(run).orElse(null),
        StringUtils.trimToNull(run.reason()),
        run.isPartial(),
        run.unsavedWarning().isEmpty(),
        last.score().votes() == 0 ? null : last.score().mean(),
        spec.threshold(),
        last.number(),
        run.startedAt().toString(),
        AnswerText.title(run),
        spec.problem(),
        spec.chair().toString(),
        each(spec.seats(), seat -> expert(run, seat)),
        each(spec.material().attachments(), RunJson::attached),
        spec.material().repository().map(codebase -> RepositoryJson.of(run, codebase)).orElse(null),
        last.ballots().stream().filter(b -> !b.isPending()).map(b -> vote(run, b)).toList(),
        each(run.findings().objections(), finding -> raised(spec, finding)),
        each(run.findings().all(), finding -> raised(spec, finding)),
        deliberation.chosen().map(spec::name).orElse(null),
        deliberation.resolution().map(Reply.Resolution::reason).orElse(null),
        deliberation.answer().orElse(null),
        deliberation.firstTake().orElse(null),
        advice.changes(),
        advice.openQuestions(),
        advice.missingExpert(),
        advice.options(),
        advice.cases(),
        advice.signOff(),
        deliberation.isAgainstVotes(),
        notes.points(),
        advice.reasoning(),
        each(
            notes.assumptions(),
            a -> new Assumption(a.text(), Words.lower(a.source()), a.flipsWhen(), a.check())),
        advice.missing(),
        notes.refersTo(),
        advice.leftOut(),
        run.steering().facts(),
        each(run.citations().all(), RunJson::quotation),
        each(Movement.of(run), RunJson::moved),
        each(
            run.laterPasses(),
            pass -> new Earlier(pass.earlierOutcome(), pass.earlierAnswer(), pass.why())),
        each(
            Conversation.of(run),
            said ->
                new Aside(
                    spec.name(said.call().speaker()), said.message(), said.reply().orElse(null))),
        asides(run, Steps.SINGLE),
        OutcomeText.losses(run),
        run.notes(),
        UsageJson.of(run));
  }

  private static <T, R> List<R> each(Collection<T> items, Function<T, R> shape) {
    return items.stream().map(shape).toList();
  }

  private static Expert expert(PanelState run, Seat seat) {
    return new Expert(
        seat.expert().id(),
        seat.letter(),
        seat.model().toString(),
        Solutions.analysis(run, seat.letter()).orElse(null));
  }

  private static Vote vote(PanelState run, Ballot ballot) {
    Reply.Vote vote = ballot.vote();
    return new Vote(
        run.spec().name(ballot.voter()),
        run.spec().name(ballot.solution()),
        ballot.call().round(),
        vote == null ? "ABSTAIN" : vote.verdict().name(),
        vote == null ? run.lost().get(ballot.call()) : vote.reason(),
        vote == null ? null : vote.sameCourse());
  }

  private static Raised raised(RunSpec spec, Finding finding) {
    Reply.Response response = finding.response();
    return new Raised(
        finding.id(),
        Words.lower(finding.severity()),
        spec.name(finding.raisedBy()),
        spec.name(finding.target()),
        finding.text(),
        finding.open(),
        StringUtils.trimToNull(finding.dismissal()),
        response == null ? null : new Response(response.agreed(), response.text()));
  }

  static Attached attached(Attachment file) {
    return new Attached(file.name(), Words.lower(file.kind()), file.pages());
  }

  static Quotation quotation(Citation cited) {
    return new Quotation(
        cited.file(),
        cited.quotation(),
        Words.lower(cited.check()),
        cited.paged() ? cited.place() : null,
        cited.paged() ? null : cited.place());
  }

  private static Moved moved(Movement movement) {
    return new Moved(
        movement.seat().expert().id(),
        movement.first(),
        movement.last(),
        each(movement.movedBy(), Finding::id));
  }

  private static List<Aside> asides(PanelState run, Step step) {
    return each(
        run.steering().of(step),
        aside ->
            new Aside(
                run.spec().name(aside.call().speaker()),
                aside.question(),
                run.reply(aside.call(), Reply.Prose.class).map(Reply.Prose::text).orElse(null)));
  }
}
