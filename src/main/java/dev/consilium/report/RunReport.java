package dev.consilium.report;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import dev.consilium.attachments.Attachment;
import dev.consilium.panel.Finding;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.panel.Round;
import dev.consilium.panel.Verdict;
import dev.consilium.panel.steps.Steps;
import dev.consilium.run.CallKey;
import dev.consilium.run.Progress;
import dev.consilium.run.RunSpec;
import dev.consilium.support.Markdown;
import dev.consilium.support.Words;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** One run as a document: Markdown, with slots where Markdown and HTML draw things differently. */
final class RunReport {
  /** What differs between the two forms. */
  interface Figures {
    String heatmap(PanelState run, Heatmap map);

    /** The section on what review changed. */
    String changes(PanelState run, boolean full);

    String quotations(PanelState run, boolean full);

    String reviews(PanelState run);

    /** Empty if the picture is left out. */
    String picture(Attachment image);
  }

  private static final DateTimeFormatter DATE =
      DateTimeFormatter.ofPattern("d MMMM yyyy, HH:mm z", Locale.ENGLISH);

  private static final int LONGEST_POINT = 140;

  private final PanelState run;
  private final CallText text;
  private final Figures figures;

  RunReport(PanelState run, Figures figures) {
    this.run = run;
    this.figures = figures;
    text = new CallText(run);
  }

  /**
   * Blocks in reading order. Those from {@link Figures} stand alone, so that HTML can tell them
   * apart.
   */
  List<String> blocks(boolean full) {
    RunSpec spec = run.spec();
    List<Attachment> attachments = spec.material().attachments();
    List<String> blocks = new ArrayList<>();
    blocks.add("# " + Markdown.inline(AnswerText.title(run)));
    blocks.add(DATE.format(run.startedAt().atZone(ZoneId.systemDefault())) + " · " + spec.id());
    blocks.add(AnswerText.section("Problem", Markdown.quote(spec.problem())));
    spec.material()
        .repository()
        .ifPresent(
            codebase ->
                blocks.add(
                    AnswerText.section(
                        "Repository",
                        Markdown.inline(codebase.title() + ": " + codebase.summary() + "."))));
    blocks.add(
        AnswerText.section(
            "Attachments",
            Markdown.bullets(
                attachments.stream().map(a -> a.name() + " (" + a.summary() + ")").toList())));
    attachments.stream()
        .filter(a -> a.kind() == Attachment.Kind.IMAGE)
        .map(figures::picture)
        .forEach(blocks::add);
    blocks.add("#" + AnswerText.of(run));
    DecisionText decision = new DecisionText(run);
    // A later pass that failed must not hide the answer that the user already had.
    boolean answered = run.status().isAnswered();
    blocks.add(answered ? "" : decision.earlierAnswers());
    ReviewText review = new ReviewText(run);
    NotesText notes = new NotesText(run);
    blocks.addAll(
        List.of(
            decision.steering(_ -> ""),
            review.questions(),
            review.missingExpert(),
            notes.assumptions()));
    if (!Steps.FRAME.options(run).isEmpty()) {
      blocks.addAll(
          List.of(
              "## Your options", figures.heatmap(run, Heatmap.ofOptions(run)), review.ratings()));
    }
    // A run with no answer has nothing else to show for what it cost.
    boolean whole = full || !answered;
    blocks.addAll(
        List.of(
            notes.reasoning(),
            whole ? review.cases() : "",
            decision.changes(),
            figures.changes(run, whole)));
    blocks.addAll(
        List.of(
            "## Votes",
            answered ? OutcomeText.approval(run) : "",
            figures.heatmap(run, Heatmap.ofVotes(run)),
            reservations(run),
            "## Peer review",
            figures.reviews(run)));
    blocks.add(AnswerText.section("Findings", whole ? findings() : points()));
    ComparisonText comparison = new ComparisonText(run);
    blocks.addAll(
        List.of(figures.quotations(run, whole), comparison.singleCall(), comparison.judgements()));
    blocks.add(whole ? Markdown.join(decision.movement(), new SentText(run).files()) : "");
    blocks.add(
        AnswerText.section(
            "Models and cost",
            whole
                ? CostText.of(run)
                : Markdown.inline(
                    Words.count(run.bill().calls(), "call")
                        + ", "
                        + run.bill().cost()
                        + ". "
                        + Movement.diversity(run))));
    blocks.add(whole ? AnswerText.section("The deliberation", deliberation()) : "");
    blocks.add(full && answered ? decision.earlierAnswers() : "");
    return blocks;
  }

  /** The reasons of the votes and sign-offs that did not approve. */
  static String reservations(PanelState run) {
    Round last = run.deliberation().lastRound();
    Map<CallKey, Reply.Vote> votes = new LinkedHashMap<>();
    last.seats()
        .forEach(
            seat ->
                Steps.SIGNOFF
                    .of(run, seat)
                    .ifPresent(vote -> votes.put(Steps.SIGNOFF.key(run, seat), vote)));
    last.ballots()
        .forEach(
            ballot ->
                Optional.ofNullable(ballot.vote())
                    .ifPresent(vote -> votes.put(ballot.call(), vote)));
    return Markdown.bullets(
        votes.entrySet().stream()
            .filter(each -> each.getValue().verdict() != Verdict.APPROVE)
            .map(
                each ->
                    OutcomeText.describe(run.spec(), each.getKey())
                        + " ("
                        + each.getValue().verdict()
                        + "): "
                        + run.citations().shown(each.getValue().reason()))
            .toList());
  }

  /** A line for each distinct point. */
  private String points() {
    List<Finding> all = run.findings().all();
    return all.isEmpty()
        ? ""
        : Markdown.table(
            List.of("Id", "Severity", "Point", "Fate"),
            Points.of(run, all).stream()
                .map(
                    point ->
                        List.of(
                            point.findings().stream().map(Finding::id).collect(joining(", ")),
                            Words.lower(point.lead().severity()),
                            point.title().isEmpty()
                                ? Markdown.inline(
                                    Words.excerpt(
                                        run.citations().shown(point.lead().text()), LONGEST_POINT))
                                : text.inline(point.title()),
                            point.findings().stream()
                                .map(finding -> OutcomeText.fate(run, finding))
                                .distinct()
                                .collect(joining("; ")))));
  }

  /** Repeats follow each other, under the title of their point. */
  private String findings() {
    List<Finding> all = run.findings().all();
    return all.isEmpty()
        ? ""
        : Markdown.table(
            List.of("Id", "Severity", "From → on", "Finding", "Fate"),
            Points.of(run, all).stream()
                .flatMap(point -> point.findings().stream().map(finding -> row(point, finding))));
  }

  private List<String> row(Points.Point point, Finding finding) {
    Reply.Response response = finding.response();
    boolean leads = finding.equals(point.lead());
    String words =
        !leads && finding.text().equals(point.lead().text()) ? "" : text.inline(finding.text());
    String opening =
        !leads
            ? "*As " + point.lead().id() + ".* "
            : point.title().isEmpty() ? "" : "**" + text.inline(point.title()) + "** · ";
    return List.of(
        finding.id(),
        Words.lower(finding.severity()),
        text.label(finding.raisedBy())
            + " → "
            + Markdown.inline(OutcomeText.target(run.spec(), finding)),
        opening + words,
        "**"
            + OutcomeText.fate(run, finding)
            + "**"
            + (response == null ? "" : ": " + text.inline(response.text())));
  }

  private String deliberation() {
    return Markdown.join(
        Stream.concat(run.replies().keySet().stream(), run.lost().keySet().stream())
            .filter(
                call -> run.step(call).phase() != Progress.Phase.ANSWER || Steps.SIGNOFF.is(call))
            .sorted(
                comparingInt(CallKey::round)
                    .thenComparing(run::step, run.graph().order())
                    .thenComparing(CallKey::target)
                    .thenComparing(CallKey::speaker))
            .map(
                call ->
                    "### "
                        + Markdown.inline(OutcomeText.describe(run.spec(), call))
                        + "\n\n"
                        + (run.replies().get(call) instanceof Reply.Prose prose
                            ? text.quote(prose.text())
                            : text.of(call))));
  }
}
