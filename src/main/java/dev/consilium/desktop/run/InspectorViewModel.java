package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.panel.Finding;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Round;
import dev.consilium.report.Points;
import dev.consilium.run.CallKey;
import java.util.List;
import java.util.Set;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** Which page and which round the inspector shows, and whether a snapshot changes them. */
final class InspectorViewModel {
  enum Page {
    PICTURES,
    FINDINGS
  }

  final ObjectProperty<Page> page = new SimpleObjectProperty<>(Page.PICTURES);

  private @Nullable PanelState run;
  private Set<CallKey> active = Set.of();
  private int roundsBack;

  /** Whether anything but the text in flight differs from the snapshot before. */
  boolean takeIn(RunSnapshot snapshot) {
    Set<CallKey> now = snapshot.activity().keySet();
    if (snapshot.run().equals(run) && now.equals(active)) {
      return false;
    }
    run = snapshot.run();
    active = Set.copyOf(now);
    return true;
  }

  Round round(PanelState now) {
    List<Round> all = now.deliberation().rounds();
    return all.get(Math.max(0, all.size() - 1 - roundsBack));
  }

  /** Such as "2 open"; with none open, how many there were. */
  static String findingCount(PanelState now) {
    List<Finding> all = now.findings().all();
    long open = all.stream().filter(finding -> Points.isOpen(now, finding)).count();
    return all.isEmpty()
        ? ""
        : open == 0 ? "" + all.size() : Messages.get("inspector.findingCount", open);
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
