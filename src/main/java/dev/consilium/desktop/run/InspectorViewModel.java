package dev.consilium.desktop.run;

import static java.util.Comparator.comparing;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.panel.Finding;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Round;
import dev.consilium.panel.steps.Steps;
import dev.consilium.report.OutcomeText;
import dev.consilium.report.Points;
import dev.consilium.support.Words;
import java.util.List;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** Which round the inspector shows, and the run's findings as the points that it lists. */
final class InspectorViewModel {
  /** Findings that say one thing, and how they stand. */
  record Row(Points.Point point, String text, String parties, String fate, boolean isOpen) {}

  private final ObjectProperty<List<Row>> rows = new SimpleObjectProperty<>(List.of());
  private @Nullable PanelState listed;
  private int roundsBack;

  ObservableValue<List<Row>> worstFirst() {
    return rows;
  }

  ObservableValue<String> findingCount() {
    return rows.map(
        all ->
            all.isEmpty()
                ? ""
                : Messages.get(
                    "inspector.findingCount",
                    all.stream().filter(Row::isOpen).count(),
                    Words.count(all.size(), "point")));
  }

  /** Takes in the run's findings, and returns the round to show. */
  Round update(PanelState run) {
    if (!run.equals(listed)) {
      listed = run;
      rows.set(
          Points.of(run, run.findings().all()).stream()
              .map(point -> row(run, point))
              .sorted(
                  comparing(Row::isOpen)
                      .thenComparing(row -> row.point().lead().severity())
                      .reversed())
              .toList());
    }
    List<Round> all = run.deliberation().rounds();
    return all.get(Math.max(0, all.size() - 1 - roundsBack));
  }

  private static Row row(PanelState run, Points.Point point) {
    List<Finding> findings = point.findings();
    // A lesser finding on the first take is over with once the chair has weighed it.
    boolean isWeighed = run.isFinished(Steps.NOTES.key(run));
    boolean isOpen =
        findings.stream()
            .anyMatch(
                each -> each.isObjection() || (each.open() && !(each.isOnChair() && isWeighed)));
    return new Row(
        point,
        run.citations().shown(StringUtils.defaultIfEmpty(point.title(), point.lead().text())),
        names(findings, each -> run.spec().label(each.raisedBy()))
            + " → "
            + names(
                findings,
                each -> Strings.CS.removeStart(OutcomeText.target(run.spec(), each), "the ")),
        isOpen ? Messages.get("finding.open") : closedAs(point),
        isOpen);
  }

  private static String names(List<Finding> findings, Function<Finding, String> name) {
    List<String> names = findings.stream().map(name).distinct().toList();
    return names.getFirst() + (names.size() == 1 ? "" : " +" + (names.size() - 1));
  }

  private static String closedAs(Points.Point point) {
    if (point.findings().stream().anyMatch(each -> !each.dismissal().isEmpty())) {
      return Messages.get("finding.dismissed");
    }
    return !point.leftOut().isEmpty() || point.findings().stream().allMatch(Finding::open)
        ? Messages.get("finding.leftOut")
        : Messages.get("finding.settled");
  }

  boolean isAtLatestRound() {
    return roundsBack == 0;
  }

  void showEarlier() {
    roundsBack++;
  }

  void showLater() {
    roundsBack--;
  }
}
