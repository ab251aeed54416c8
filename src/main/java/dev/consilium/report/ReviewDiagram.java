package dev.consilium.report;

import dev.consilium.panel.Ballot;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Round;
import dev.consilium.run.CallKey;
import dev.consilium.seats.Seat;
import dev.consilium.support.Words;
import java.awt.geom.Point2D;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * Lays out the page's picture of the peer review: a ring of seats, with an arrow for each review.
 */
final class ReviewDiagram {
  private static final double CENTRE_X = 320;
  private static final double CENTRE_Y = 190;

  record Arrow(String mark, String review, Pixel from, Pixel to) {}

  record Disc(String letter, Pixel at, String label, Pixel labelAt, String anchor) {}

  record Pixel(long x, long y) {
    static Pixel near(double x, double y) {
      return new Pixel(Math.round(x), Math.round(y));
    }
  }

  private ReviewDiagram() {}

  /** The values of the template {@code reviews.html}. */
  static Map<String, ?> of(PanelState run) {
    Round round = run.deliberation().lastRound();
    List<Seat> seats = run.spec().seats();
    return Map.of(
        "crowded", seats.size() > 5,
        "marks", Arrays.stream(ReviewMark.values()).map(Words::lower).toList(),
        "arrows", round.ballots().stream().map(pair -> arrow(run, round, pair)).toList(),
        "seats", seats.stream().map(seat -> disc(seats, seat)).toList());
  }

  /** Shifted to its right, so that the two reviews between a pair stay apart. */
  private static Arrow arrow(PanelState run, Round round, Ballot pair) {
    CallKey review = ReviewMark.call(run, round, pair.voter(), pair.solution());
    Point2D from = place(run.spec().seats(), pair.voter(), 1);
    Point2D to = place(run.spec().seats(), pair.solution(), 1);
    double x = (to.getX() - from.getX()) / from.distance(to);
    double y = (to.getY() - from.getY()) / from.distance(to);
    return new Arrow(
        Words.lower(ReviewMark.of(run, round, review)),
        OutcomeText.describe(run.spec(), review),
        Pixel.near(from.getX() + 21 * x - 5 * y, from.getY() + 21 * y + 5 * x),
        Pixel.near(to.getX() - 23 * x - 5 * y, to.getY() - 23 * y + 5 * x));
  }

  private static Disc disc(List<Seat> seats, Seat seat) {
    Point2D at = place(seats, seat.letter(), 1);
    Point2D name = place(seats, seat.letter(), 1.21);
    return new Disc(
        seat.letter(),
        Pixel.near(at.getX(), at.getY()),
        seat.expert().label(),
        Pixel.near(name.getX(), name.getY()),
        Math.abs(name.getX() - CENTRE_X) < 1 ? "middle" : name.getX() > CENTRE_X ? "start" : "end");
  }

  private static Point2D place(List<Seat> seats, String letter, double reach) {
    double angle =
        2 * Math.PI * (letter.charAt(0) - 'A') / seats.size()
            - (seats.size() == 2 ? Math.PI / 2 : 0);
    return new Point2D.Double(
        CENTRE_X + Math.sin(angle) * 170 * reach, CENTRE_Y - Math.cos(angle) * 142 * reach);
  }
}
