package dev.consilium.run;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Every finding of a run, numbered in the order in which they landed. Immutable. */
public record Findings(List<Finding> all) {
  static final Findings NONE = new Findings(List.of());

  public List<Finding> on(String solution) {
    return all.stream().filter(finding -> finding.target().equals(solution)).toList();
  }

  public List<Finding> from(CallKey source) {
    return all.stream().filter(finding -> finding.source().equals(source)).toList();
  }

  /** The open blocking findings, which code prints above the answer. */
  public List<Finding> objections() {
    return all.stream().filter(Finding::isObjection).toList();
  }

  public Optional<Finding> find(String id) {
    int number = id.matches("F\\d{1,6}") ? Integer.parseInt(id.substring(1)) : 0;
    return number >= 1 && number <= all.size()
        ? Optional.of(all.get(number - 1))
        : Optional.empty();
  }

  /** Whether {@code call} may answer {@code finding}: its author may, and whoever raised it. */
  public static boolean isForSpeaker(Finding finding, CallKey call) {
    return finding.open()
        && (call.step() == Step.AMENDMENT
            ? finding.target().equals(call.speaker())
            : finding.raisedBy().equals(call.speaker()) && finding.target().equals(call.target()));
  }

  Findings dismissing(String id, String reason) {
    return new Findings(
        all.stream()
            .map(finding -> finding.id().equals(id) ? finding.closed(reason) : finding)
            .toList());
  }

  /** A dropped seat never votes, so what it raised is settled by being accepted. */
  Findings without(Predicate<String> dropped) {
    return new Findings(
        all.stream()
            .map(f -> f.open() && f.isAccepted() && dropped.test(f.raisedBy()) ? f.settled() : f)
            .toList());
  }

  public List<Finding> dismissed() {
    return all.stream().filter(finding -> !finding.dismissal().isEmpty()).toList();
  }

  Findings after(CallKey call, Reply reply, Predicate<String> dropped) {
    List<Finding> next = new ArrayList<>(all);
    switch (reply) {
      case Reply.Review review ->
          review.findings().stream()
              .filter(raised -> !dropped.test(raised.solution()))
              .forEach(raised -> add(next, call, raised));
      case Reply.Amendment amendment ->
          amendment.responses().forEach(r -> update(next, call, r, finding -> finding.answered(r)));
      case Reply.Vote vote -> {
        vote.responses().stream()
            .filter(Reply.Response::agreed)
            .forEach(r -> update(next, call, r, Finding::settled));
        vote.objections().forEach(raised -> add(next, call, raised));
        if (vote.verdict() == Verdict.OBJECT
            && vote.objections().stream()
                .noneMatch(raised -> raised.text().equals(vote.reason()))) {
          add(next, call, new Reply.Raised(call.target(), Severity.BLOCKING, vote.reason()));
        }
      }
      case Reply.Resolution ruling ->
          ruling.objections().forEach(raised -> add(next, call, raised));
      case Reply.Prose _ -> {
        return this;
      }
    }
    return new Findings(Collections.unmodifiableList(next));
  }

  private static void add(List<Finding> list, CallKey call, Reply.Raised raised) {
    list.add(
        new Finding(
            list.size() + 1,
            call,
            raised.solution(),
            raised.severity(),
            raised.text(),
            null,
            true,
            ""));
  }

  private void update(
      List<Finding> list, CallKey call, Reply.Response response, UnaryOperator<Finding> change) {
    find(response.finding())
        .filter(finding -> isForSpeaker(finding, call))
        .ifPresent(finding -> list.set(finding.number() - 1, change.apply(finding)));
  }
}
