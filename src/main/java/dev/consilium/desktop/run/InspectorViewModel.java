package dev.consilium.desktop.run;

import static java.util.Comparator.comparing;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.panel.Finding;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Round;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** Which round the inspector shows, and the run's findings in the order that it lists them. */
final class InspectorViewModel {
  private final ObjectProperty<List<Finding>> findings = new SimpleObjectProperty<>(List.of());
  private int roundsBack;

  ObservableValue<List<Finding>> worstFirst() {
    return findings.map(
        all ->
            all.stream()
                .sorted(comparing(Finding::open).thenComparing(Finding::severity).reversed())
                .toList());
  }

  ObservableValue<String> findingCount() {
    return findings.map(
        all ->
            all.isEmpty()
                ? ""
                : Messages.get(
                    "inspector.findingCount",
                    all.stream().filter(Finding::open).count(),
                    all.size()));
  }

  /** Takes in the run's findings, and returns the round to show. */
  Round update(PanelState run) {
    if (!run.findings().all().equals(findings.get())) {
      findings.set(run.findings().all());
    }
    List<Round> all = run.deliberation().rounds();
    return all.get(Math.max(0, all.size() - 1 - roundsBack));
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
