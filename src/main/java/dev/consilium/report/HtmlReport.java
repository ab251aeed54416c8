package dev.consilium.report;

import static java.util.stream.Collectors.joining;

import dev.consilium.attachments.Attachment;
import dev.consilium.attachments.Attachments;
import dev.consilium.run.Ballot;
import dev.consilium.run.CallKey;
import dev.consilium.run.Outcome;
import dev.consilium.run.Reply;
import dev.consilium.run.ReviewMark;
import dev.consilium.run.Round;
import dev.consilium.run.RunState;
import dev.consilium.run.Seat;
import dev.consilium.support.Markdown;
import dev.consilium.support.Resources;
import dev.consilium.support.Words;
import java.awt.geom.Point2D;
import java.util.Base64;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.lang3.StringEscapeUtils;
import org.apache.commons.lang3.StringUtils;
import org.commonmark.renderer.html.HtmlRenderer;

/** One self-contained page. It has no script, and its policy forbids loading anything. */
final class HtmlReport implements RunReport.Figures {
  private static final HtmlRenderer RENDERER =
      HtmlRenderer.builder()
          .extensions(Markdown.EXTENSIONS)
          .escapeHtml(true)
          .sanitizeUrls(true)
          .softbreak("<br>")
          .build();
  private static final double CENTRE_X = 320;
  private static final double CENTRE_Y = 190;

  private final Attachments attachments;

  /** Compared by identity, so that no text from a model can pass for one. */
  private final Set<String> ownHtml = Collections.newSetFromMap(new IdentityHashMap<>());

  private HtmlReport(Attachments attachments) {
    this.attachments = attachments;
  }

  static String of(String title, List<RunState> runs, boolean full, Attachments attachments) {
    HtmlReport html = new HtmlReport(attachments);
    return page(
        title,
        runs.stream()
            .map(run -> html.article(new RunReport(run, html).blocks(full)))
            .collect(joining("\n")));
  }

  static String ofMarkdown(String title, String markdown) {
    return page(title, "<article>" + RENDERER.render(Markdown.parse(markdown)) + "</article>");
  }

  private static String page(String title, String body) {
    return StringUtils.replaceEach(
        Resources.text(HtmlReport.class, "report.html"),
        new String[] {"$TITLE", "$BODY"},
        new String[] {escape(title), body});
  }

  private String article(List<String> blocks) {
    return blocks.stream()
        .map(block -> ownHtml.contains(block) ? block : RENDERER.render(Markdown.parse(block)))
        .collect(joining("", "<article>\n", "</article>"));
  }

  private String own(CharSequence html) {
    String block = html.toString();
    ownHtml.add(block);
    return block;
  }

  private static String escape(String text) {
    return StringEscapeUtils.escapeXml10(text);
  }

  @Override
  public String votes(RunState run) {
    Round round = run.deliberation().lastRound();
    StringBuilder table = new StringBuilder("<table class=\"heatmap\"><tr><th>Voter, on</th>");
    round
        .seats()
        .forEach(
            solution ->
                table.append("<th>").append(escape(run.spec().label(solution))).append("</th>"));
    for (String voter : round.seats()) {
      table.append("</tr>\n<tr><th>").append(escape(run.spec().label(voter))).append("</th>");
      round
          .seats()
          .forEach(
              solution ->
                  table.append(
                      round.ballot(voter, solution).map(HtmlReport::cell).orElse("<td></td>")));
    }
    table.append("</tr>\n<tr><th>Mean</th>");
    round
        .seats()
        .forEach(
            solution ->
                table.append("<th>").append(round.score(solution).percent()).append("</th>"));
    return own(table.append("</tr></table>\n"));
  }

  private static String cell(Ballot ballot) {
    Reply.Vote vote = ballot.vote();
    return "<td class=\"%s\" title=\"%s\">%s</td>"
        .formatted(
            vote == null ? "none" : Words.lower(vote.verdict()),
            vote == null ? "" : escape(vote.reason()),
            MarkdownFigures.symbol(ballot));
  }

  @Override
  public String reviews(RunState run) {
    Round round = run.deliberation().lastRound();
    List<Seat> seats = run.spec().seats();
    StringBuilder svg =
        new StringBuilder(
            "<svg viewBox=\"0 0 640 380\" role=\"img\" aria-label=\"Peer reviews\" class=\"%s\">"
                .formatted(seats.size() > 5 ? "crowded" : ""));
    for (ReviewMark mark : ReviewMark.values()) {
      svg.append(
          "<marker id=\"%1$s\" class=\"%1$s\" viewBox=\"0 0 8 8\" refX=\"6\" refY=\"4\" markerWidth=\"9\" markerHeight=\"9\" markerUnits=\"userSpaceOnUse\" orient=\"auto\"><polygon points=\"0,0 8,4 0,8\"/></marker>"
              .formatted(Words.lower(mark)));
    }
    for (Ballot pair : round.ballots()) {
      CallKey review = ReviewMark.call(run, round, pair.voter(), pair.solution());
      String mark = Words.lower(ReviewMark.of(run, round, review));
      svg.append(
          "\n<path class=\"%s\" marker-end=\"url(#%s)\" d=\"%s\"><title>%s: %s</title></path>"
              .formatted(
                  mark,
                  mark,
                  arc(place(seats, pair.voter(), 1), place(seats, pair.solution(), 1)),
                  escape(Outcome.describe(run.spec(), review)),
                  mark));
    }
    for (Seat seat : seats) {
      Point2D at = place(seats, seat.letter(), 1);
      Point2D name = place(seats, seat.letter(), 1.21);
      String anchor =
          Math.abs(name.getX() - CENTRE_X) < 1
              ? "middle"
              : name.getX() > CENTRE_X ? "start" : "end";
      svg.append(
          String.format(
              Locale.ROOT,
              "\n<circle cx=\"%1$.0f\" cy=\"%2$.0f\" r=\"17\"/><text x=\"%1$.0f\" y=\"%2$.0f\" text-anchor=\"middle\">%3$s</text><text x=\"%4$.0f\" y=\"%5$.0f\" text-anchor=\"%6$s\">%7$s</text>",
              at.getX(),
              at.getY(),
              seat.letter(),
              name.getX(),
              name.getY(),
              anchor,
              escape(seat.expert().label())));
    }
    return own(
        svg.append(
            "</svg>\n<p class=\"legend\">A review's worst finding: <b class=\"clean\">none</b> <b class=\"minor\">minor</b> <b class=\"major\">major</b> <b class=\"blocking\">blocking</b></p>\n"));
  }

  private static Point2D place(List<Seat> seats, String letter, double reach) {
    double angle =
        2 * Math.PI * (letter.charAt(0) - 'A') / seats.size()
            - (seats.size() == 2 ? Math.PI / 2 : 0);
    return new Point2D.Double(
        CENTRE_X + Math.sin(angle) * 170 * reach, CENTRE_Y - Math.cos(angle) * 142 * reach);
  }

  /** Shifted to its right, so that the two reviews between a pair stay apart. */
  private static String arc(Point2D from, Point2D to) {
    double x = (to.getX() - from.getX()) / from.distance(to);
    double y = (to.getY() - from.getY()) / from.distance(to);
    return String.format(
        Locale.ROOT,
        "M%.0f %.0fL%.0f %.0f",
        from.getX() + 21 * x - 5 * y,
        from.getY() + 21 * y + 5 * x,
        to.getX() - 23 * x - 5 * y,
        to.getY() - 23 * y + 5 * x);
  }

  @Override
  public String picture(Attachment image) {
    return !attachments.isStored(image)
        ? ""
        : own(
            "<img alt=\"%s\" src=\"data:%s;base64,%s\">\n"
                .formatted(
                    escape(image.name()),
                    image.pictures().getFirst().type(),
                    Base64.getEncoder().encodeToString(attachments.picture(image, 1, 0))));
  }
}
