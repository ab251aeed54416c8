package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.panel.Finding;
import dev.consilium.panel.PanelState;
import dev.consilium.report.CallText;
import dev.consilium.report.OutcomeText;
import dev.consilium.run.CallKey;
import dev.consilium.run.Status;
import dev.consilium.support.Words;
import org.jspecify.annotations.Nullable;

/**
 * One solution, call or finding in full.
 *
 * @param dismissible the finding, if the user can dismiss it now
 */
record Detail(String title, String markdown, @Nullable Finding dismissible) {
  static Detail ofSolution(PanelState run, String letter) {
    return new Detail(
        Messages.get("details.solution", run.spec().label(letter), letter),
        new CallText(run).revised(letter),
        null);
  }

  static Detail of(RunSnapshot snapshot, CallKey call) {
    String text =
        snapshot.isActive(call) ? snapshot.draft(call) : new CallText(snapshot.run()).of(call);
    return new Detail(
        OutcomeText.describe(snapshot.run().spec(), call),
        text.isEmpty() ? Messages.get("details.nothing") : text,
        null);
  }

  static Detail of(PanelState run, Finding finding) {
    return new Detail(
        Messages.get(
            "details.finding",
            finding.id(),
            Words.lower(finding.severity()),
            OutcomeText.fate(run, finding)),
        new CallText(run).finding(finding),
        finding.open() && run.status() != Status.RUNNING ? finding : null);
  }
}
