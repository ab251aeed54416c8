package dev.consilium.desktop.run;

import static java.util.stream.Collectors.joining;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.panel.Finding;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Round;
import dev.consilium.report.OutcomeText;
import dev.consilium.report.Points;
import dev.consilium.report.ReviewMark;
import dev.consilium.run.CallKey;
import dev.consilium.seats.Seat;
import dev.consilium.support.Words;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** What became of each of a round's reviews, and which of them are worth an arrow. */
record Reviews(List<Review> all) {
  static final Reviews NONE = new Reviews(List.of());

  /** More arrows than this cannot be told apart. */
  private static final int MOST_ARROWS = 12;

  /** The most pressing first. */
  static final List<ReviewMark> ORDER =
      List.of(
          ReviewMark.BLOCKING,
          ReviewMark.MAJOR,
          ReviewMark.MINOR,
          ReviewMark.FAILED,
          ReviewMark.RUNNING,
          ReviewMark.SETTLED,
          ReviewMark.CLEAN,
          ReviewMark.WAITING);

  record Review(CallKey call, ReviewMark mark) {
    static Review of(RunSnapshot snapshot, Round round, CallKey call) {
      return new Review(
          call,
          snapshot.isActive(call)
              ? ReviewMark.RUNNING
              : ReviewMark.of(snapshot.run(), round, call));
    }

    boolean involves(String seat) {
      return call.speaker().equals(seat) || call.target().equals(seat);
    }

    /** Such as "Backend's review of Database: major open (1 of 3 findings)". */
    String describe(PanelState run) {
      List<Finding> findings = run.findings().from(call);
      String fate = OutcomeText.describe(run.spec(), call) + ": " + name(mark);
      String count = Words.count(findings.size(), "finding");
      return mark.isOpen()
          ? Messages.get(
              "graph.someOpen",
              fate,
              findings.stream().filter(each -> Points.isOpen(run, each)).count(),
              count)
          : mark == ReviewMark.SETTLED ? fate + " (" + count + ")" : fate;
    }
  }

  static Reviews of(RunSnapshot snapshot, Round round) {
    PanelState run = snapshot.run();
    List<String> seats = run.spec().seats().stream().map(Seat::letter).toList();
    return new Reviews(
        seats.stream()
            .flatMap(
                reviewer ->
                    seats.stream()
                        .filter(solution -> !solution.equals(reviewer))
                        .map(solution -> ReviewMark.call(run, round, reviewer, solution)))
            .map(call -> Review.of(snapshot, round, call))
            .toList());
  }

  /** The one wording of the legend, the tooltips and what a screen reader says. */
  static String name(ReviewMark mark) {
    return switch (mark) {
      case WAITING -> Messages.get("mark.waiting");
      case RUNNING -> Messages.get("mark.running");
      case CLEAN -> Messages.get("mark.clean");
      case SETTLED -> Messages.get("mark.settled");
      case MINOR, MAJOR, BLOCKING -> Messages.get("mark.open", Words.lower(mark));
      case FAILED -> Messages.get("mark.failed");
    };
  }

  Reviews only(Predicate<Review> wanted) {
    return new Reviews(all.stream().filter(wanted).toList());
  }

  int count(ReviewMark mark) {
    return only(review -> review.mark() == mark).all().size();
  }

  /** Such as "1 major open, 5 settled". */
  String summary() {
    return ORDER.stream().filter(mark -> count(mark) > 0).map(this::tally).collect(joining(", "));
  }

  String tally(ReviewMark mark) {
    return count(mark) + " " + name(mark);
  }

  /** Such as "4 of 6". */
  String progress() {
    return Messages.get(
        "graph.count", only(review -> review.mark().isIn()).all().size(), all.size());
  }

  boolean isCrowd() {
    return all.size() > MOST_ARROWS;
  }

  /**
   * All of a few. Of a crowd, the blocking ones, and then each kind that needs attention for as
   * long as all of it fits.
   */
  Reviews legible() {
    if (!isCrowd()) {
      return this;
    }
    Set<ReviewMark> drawn = EnumSet.of(ReviewMark.BLOCKING);
    int arrows = count(ReviewMark.BLOCKING);
    for (ReviewMark mark : ORDER.subList(1, ORDER.indexOf(ReviewMark.SETTLED))) {
      arrows += count(mark);
      if (arrows <= MOST_ARROWS) {
        drawn.add(mark);
      }
    }
    return only(review -> drawn.contains(review.mark()));
  }
}
