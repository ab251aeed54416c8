package dev.consilium.report;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import dev.consilium.attachments.Attachment;
import dev.consilium.panel.Finding;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.panel.Verdict;
import dev.consilium.run.CallKey;
import dev.consilium.run.Progress;
import dev.consilium.run.RunSpec;
import dev.consilium.support.Markdown;
import dev.consilium.support.Words;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** One run as a document: Markdown, with slots where Markdown and HTML draw things differently. */
final class RunReport {
  /** What differs between the two forms. */
  interface Figures {
    String votes(PanelState run);

    String reviews(PanelState run);

    /** Empty if the picture is left out. */
    String picture(Attachment image);
  }

  private static final DateTimeFormatter DATE =
      DateTimeFormatter.ofPattern("d MMMM yyyy, HH:mm z", Locale.ENGLISH);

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
    blocks.add("# " + Markdown.inline(Words.excerpt(spec.problem(), 90)));
    blocks.add(DATE.format(run.startedAt().atZone(ZoneId.systemDefault())) + " · " + spec.id());
    blocks.add(AnswerText.section("Problem", Markdown.quote(spec.problem())));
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
    blocks.addAll(
        List.of(
            decision.changes(),
            decision.steering(_ -> ""),
            decision.movement(),
            decision.quotations(),
            decision.singleCall()));
    blocks.addAll(
        List.of(
            "## Votes",
            figures.votes(run),
            reservations(run),
            "## Peer review",
            figures.reviews(run)));
    blocks.add(AnswerText.section("Findings", findings()));
    blocks.add(AnswerText.section("Models and cost", CostText.of(run)));
    // A run with no answer has nothing else to show for what it cost.
    blocks.add(full || !answered ? AnswerText.section("The deliberation", deliberation()) : "");
    blocks.add(full && answered ? decision.earlierAnswers() : "");
    return blocks;
  }

  /** The reasons of the votes that did not approve. */
  static String reservations(PanelState run) {
    return Markdown.bullets(
        run.deliberation().lastRound().ballots().stream()
            .filter(ballot -> ballot.is(Verdict.CONCERNS) || ballot.is(Verdict.OBJECT))
            .map(
                b ->
                    OutcomeText.describe(run.spec(), b.call())
                        + " ("
                        + requireNonNull(b.vote()).verdict()
                        + "): "
                        + requireNonNull(b.vote()).reason())
            .toList());
  }

  private String findings() {
    List<Finding> all = run.findings().all();
    return all.isEmpty()
        ? ""
        : Markdown.table(
            List.of("Id", "Severity", "From → on", "Finding", "Fate"),
            all.stream()
                .map(
                    f ->
                        List.of(
                            f.id(),
                            Words.lower(f.severity()),
                            text.label(f.raisedBy()) + " → " + text.label(f.target()),
                            text.inline(f.text()),
                            "**"
                                + OutcomeText.fate(f)
                                + "**"
                                + (f.response() == null
                                    ? ""
                                    : ": " + text.inline(f.response().text())))));
  }

  private String deliberation() {
    return Markdown.join(
        Stream.concat(run.replies().keySet().stream(), run.lost().keySet().stream())
            .filter(call -> run.step(call).phase() != Progress.Phase.ANSWER)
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
