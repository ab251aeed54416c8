package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.panel.Finding;
import dev.consilium.panel.PanelState;
import dev.consilium.report.CallText;
import dev.consilium.report.OutcomeText;
import dev.consilium.report.Points;
import dev.consilium.report.ReviewText;
import dev.consilium.run.CallKey;
import dev.consilium.run.Status;
import dev.consilium.support.Markdown;
import dev.consilium.support.Words;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/**
 * One solution, call, finding or point in full.
 *
 * @param dismissible its findings that the user can dismiss now
 */
record Detail(String title, String markdown, List<Finding> dismissible) {
  static Detail ofSolution(PanelState run, String letter) {
    return new Detail(
        Messages.get("details.solution", run.spec().label(letter), letter),
        new CallText(run).revised(letter),
        List.of());
  }

  static Detail of(RunSnapshot snapshot, CallKey call) {
    String text =
        snapshot.isActive(call) ? snapshot.draft(call) : new CallText(snapshot.run()).of(call);
    return new Detail(
        OutcomeText.describe(snapshot.run().spec(), call),
        text.isEmpty() ? Messages.get("details.nothing") : text,
        List.of());
  }

  static Detail ofCases(PanelState run) {
    return new Detail(
        Messages.get("details.cases"),
        StringUtils.defaultIfEmpty(new ReviewText(run).cases(), Messages.get("details.nothing")),
        List.of());
  }

  static Detail of(PanelState run, Finding finding) {
    return of(run, new Points.Point("", List.of(finding), ""));
  }

  static Detail of(PanelState run, Points.Point point) {
    Finding lead = point.lead();
    CallText text = new CallText(run);
    return new Detail(
        point.findings().size() == 1
            ? Messages.get(
                "details.finding",
                lead.id(),
                Words.lower(lead.severity()),
                OutcomeText.fate(run, lead))
            : Messages.get("details.point", point.findings().size(), Words.lower(lead.severity())),
        Markdown.join(
            text.points(point.findings()),
            point.leftOut().isEmpty()
                ? ""
                : Messages.get("details.leftOut", text.inline(point.leftOut()))),
        point.findings().stream()
            .filter(finding -> finding.open() && run.status() != Status.RUNNING)
            .toList());
  }
}
