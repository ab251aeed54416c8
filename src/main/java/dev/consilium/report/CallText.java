package dev.consilium.report;

import dev.consilium.panel.Finding;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.panel.steps.Solutions;
import dev.consilium.panel.steps.Steps;
import dev.consilium.run.CallKey;
import dev.consilium.support.Markdown;
import dev.consilium.support.Words;
import java.util.List;
import java.util.Optional;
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
              block(amendment.summary()), responses(amendment.responses(), "accepted", "rebutted"));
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

  private String responses(List<Reply.Response> responses, String agreed, String disagreed) {
    return Markdown.join(
        responses.stream()
            .map(
                r ->
                    Markdown.join(
                        "**" + r.finding() + " · " + (r.agreed() ? agreed : disagreed) + "**",
                        quote(r.text()))));
  }

  /** A finding word for word, with its author's answer and any dismissal. */
  public String finding(Finding finding) {
    Reply.Response response = finding.response();
    return Markdown.join(
        "**[%s]** · %s on %s"
                .formatted(finding.id(), label(finding.raisedBy()), solution(finding.target()))
            + standing(finding),
        quote(finding.text()),
        response == null
            ? ""
            : label(finding.target()) + (response.agreed() ? " accepted it:" : " rebutted it:"),
        response == null ? "" : quote(response.text()),
        finding.dismissal().isEmpty()
            ? ""
            : "You dismissed it: " + Markdown.inline(finding.dismissal()));
  }

  private String standing(Finding finding) {
    return run.deliberation()
        .chosen()
        .map(
            chosen ->
                chosen.equals(finding.target())
                    ? ", which the answer builds on"
                    : ", which was not chosen")
        .orElse("");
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
