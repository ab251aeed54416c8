package dev.consilium.report;

import static java.util.stream.Collectors.joining;

import dev.consilium.panel.Finding;
import dev.consilium.panel.Framing;
import dev.consilium.panel.Notes;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Readings;
import dev.consilium.panel.Reply;
import dev.consilium.panel.steps.Solutions;
import dev.consilium.panel.steps.Steps;
import dev.consilium.repository.Request;
import dev.consilium.run.CallKey;
import dev.consilium.support.Markdown;
import dev.consilium.support.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finished calls and findings as Markdown, for the window and the reports alike. */
public final class CallText {
  private final PanelState run;

  public CallText(PanelState run) {
    this.run = run;
  }

  /** A model's text made safe, with code's verdict after each citation. */
  public String block(String text) {
    return Markdown.block(run.citations().shown(text));
  }

  public String quote(String text) {
    return Markdown.quote(run.citations().shown(text));
  }

  public String inline(String text) {
    return Markdown.inline(run.citations().shown(text));
  }

  /** What a call said, or why it said nothing; empty if it has not ended. */
  public String of(CallKey call) {
    // One that was made again, and lost, has both.
    return Markdown.join(
        said(call),
        Optional.ofNullable(run.lost().get(call))
            .map(why -> "**Lost.** " + Markdown.inline(why))
            .orElse(""));
  }

  private String said(CallKey call) {
    return switch (run.replies().get(call)) {
      case null -> "";
      case Reply.Prose prose -> block(prose.text());
      case Reply.Review review -> review(review.summary(), run.findings().from(call));
      case Reply.Amendment amendment ->
          Markdown.join(
              block(amendment.summary()), responses(amendment.responses(), "accepted", "declined"));
      case Reply.Vote vote ->
          Markdown.join(
              "**"
                  + vote.verdict()
                  + "** · "
                  + (vote.sameCourse()
                      ? "same course as the voter's"
                      : "a different course from the voter's"),
              block(vote.reason()),
              responses(vote.responses(), "settled", "still open"));
      case Reply.Resolution ruling ->
          Markdown.join("**Chose " + solution(ruling.choice()) + ".**", block(ruling.reason()));
      case Reply.Ratings rated ->
          Markdown.join(
              rated.ratings().stream()
                  .map(
                      each ->
                          "**"
                              + each.verdict()
                              + "** · "
                              + Markdown.inline(each.option())
                              + "\n\n"
                              + quote(each.reason())));
      case Reply.Judgement judged -> block(judged.reason());
      case Framing framing ->
          Markdown.join(
              Markdown.inline(framing.title()),
              Markdown.bullets(framing.questions().stream().map(Framing.Question::text).toList()));
      case Readings readings ->
          Markdown.join(
              Markdown.inline(readings.summary()),
              Markdown.bullets(readings.requests().map(Request::describe).toList()));
      case Notes notes -> Markdown.join(notes.texts().map(this::block));
    };
  }

  /** A review as the author of one solution receives it. */
  public String received(CallKey review, String solution) {
    List<Finding> findings =
        run.findings().from(review).stream().filter(f -> f.target().equals(solution)).toList();
    return run.reply(review, Reply.Review.class)
        .map(reply -> review(reply.summary(), findings))
        .orElseGet(() -> of(review));
  }

  private String review(String summary, List<Finding> findings) {
    return Markdown.join(
        block(summary),
        findings.isEmpty() ? "*No findings.*" : "",
        Markdown.join(
            findings.stream()
                .map(
                    f ->
                        "**%s · %s**%s\n\n%s"
                            .formatted(
                                f.id(),
                                Words.lower(f.severity()),
                                f.source().isChair() ? " on " + label(f.target()) : "",
                                quote(f.text())))));
  }

  /** One change can answer several findings. */
  private String responses(List<Reply.Response> responses, String agreed, String disagreed) {
    return Markdown.join(
        responses.stream()
            .collect(
                Collectors.groupingBy(
                    r -> List.of(r.agreed() ? agreed : disagreed, r.text()),
                    LinkedHashMap::new,
                    Collectors.mapping(Reply.Response::finding, joining(", "))))
            .entrySet()
            .stream()
            .map(
                same ->
                    Markdown.join(
                        "**" + same.getValue() + " · " + same.getKey().getFirst() + "**",
                        quote(same.getKey().getLast()))));
  }

  /** Findings word for word, with repeats under one title and the same words quoted once. */
  public String points(List<Finding> findings) {
    return Markdown.join(
        Points.of(run, findings).stream()
            .map(
                point ->
                    Markdown.join(
                        point.title().isEmpty() || point.findings().size() == 1
                            ? ""
                            : "### " + inline(point.title()),
                        Markdown.join(
                            point.findings().stream()
                                .collect(
                                    Collectors.groupingBy(
                                        Finding::text, LinkedHashMap::new, Collectors.toList()))
                                .values()
                                .stream()
                                .map(this::alike)))));
  }

  static String ids(List<Finding> findings) {
    return findings.stream().map(Finding::id).collect(joining(", ", "[", "]"));
  }

  /** A finding word for word, with its author's answer and any dismissal. */
  public String finding(Finding finding) {
    return alike(List.of(finding));
  }

  private String alike(List<Finding> findings) {
    return Markdown.join(
        findings.stream()
            .map(f -> "**[%s]** · %s on %s".formatted(f.id(), label(f.raisedBy()), subject(f)))
            .collect(joining("; ")),
        quote(findings.getFirst().text()),
        Markdown.join(findings.stream().map(this::sequel)));
  }

  private String sequel(Finding finding) {
    Reply.Response response = finding.response();
    return Markdown.join(
        response == null
            ? ""
            : label(finding.target()) + (response.agreed() ? " accepted it:" : " declined it:"),
        response == null ? "" : quote(response.text()),
        finding.dismissal().isEmpty()
            ? ""
            : "You dismissed it: " + Markdown.inline(finding.dismissal()));
  }

  private String subject(Finding finding) {
    if (!finding.isOnChair()) {
      return solution(finding.target())
          + (run.deliberation().rejects(finding.target())
              ? ", whose course the answer does not take"
              : "");
    }
    String recheck = OutcomeText.recheck(run, finding);
    return OutcomeText.target(run.spec(), finding) + (recheck.isEmpty() ? "" : ", " + recheck);
  }

  /** A solution in full: its analysis and its amendments. */
  public String revised(String letter) {
    Stream<String> amendments =
        run.deliberation().rounds().stream()
            .map(
                round ->
                    AnswerText.section(
                        "Changes in round " + round.number(),
                        of(run.key(round.number(), Steps.AMENDMENT, letter, ""))));
    return Markdown.join(Stream.concat(Stream.of(of(Solutions.analysisKey(letter))), amendments));
  }

  public String solution(String letter) {
    return label(letter) + "'s solution (" + letter + ")";
  }

  public String label(String speaker) {
    return Markdown.inline(run.spec().label(speaker));
  }
}
