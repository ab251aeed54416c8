package dev.consilium.report;

import static java.util.Comparator.comparing;

import dev.consilium.panel.Finding;
import dev.consilium.panel.Notes;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.steps.Steps;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A run's findings with their repeats together. Grouping never hides a finding's words. */
public final class Points {
  /**
   * {@code title} and {@code leftOut} are the chair's, and may be empty. The worst finding is
   * first.
   */
  public record Point(String title, List<Finding> findings, String leftOut) {
    public Finding lead() {
      return findings.getFirst();
    }
  }

  private Points() {}

  /** A lesser finding on the first take is over with once the chair has weighed it. */
  public static boolean isOpen(PanelState run, Finding finding) {
    return finding.isObjection()
        || (finding.open() && !(finding.isOnChair() && Steps.NOTES.hasWeighedFindings(run)));
  }

  /** The open objections that stand above the answer. */
  public static List<Finding> standing(PanelState run) {
    return run.findings().objections().stream()
        .filter(finding -> !run.deliberation().rejects(finding.target()))
        .toList();
  }

  /** Those to a course that the answer does not take. */
  public static List<Finding> setAside(PanelState run) {
    return run.findings().objections().stream()
        .filter(finding -> run.deliberation().rejects(finding.target()))
        .toList();
  }

  /** Grouped as the chair's notes say, and otherwise by having the same words. */
  public static List<Point> of(PanelState run, List<Finding> findings) {
    Map<String, Notes.Point> noted = new HashMap<>();
    Steps.NOTES
        .of(run)
        .points()
        .forEach(point -> point.findings().forEach(id -> noted.put(id, point)));
    Map<Object, List<Finding>> groups =
        findings.stream()
            .sorted(comparing(Finding::severity).reversed())
            .collect(
                Collectors.groupingBy(
                    finding ->
                        noted.containsKey(finding.id()) ? noted.get(finding.id()) : finding.text(),
                    LinkedHashMap::new,
                    Collectors.toList()));
    return groups.entrySet().stream()
        .map(
            group ->
                group.getKey() instanceof Notes.Point point
                    ? new Point(point.title(), group.getValue(), point.leftOut())
                    : new Point("", group.getValue(), ""))
        .toList();
  }

  /** The points that the chair knowingly left out of the answer. */
  public static List<Point> leftOut(PanelState run) {
    return of(
            run,
            run.findings().all().stream().filter(finding -> finding.dismissal().isEmpty()).toList())
        .stream()
        .filter(point -> !point.leftOut().isEmpty())
        .toList();
  }
}
