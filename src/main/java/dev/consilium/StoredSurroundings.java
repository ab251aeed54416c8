package dev.consilium;

import dev.consilium.panel.PanelState;
import dev.consilium.report.Surroundings;
import dev.consilium.sessions.Decision;
import java.util.List;
import java.util.Optional;

/** Looks up what a brief or a record needs in the store. */
public record StoredSurroundings(Consilium consilium) implements Surroundings {
  @Override
  public List<String> questionsBefore(PanelState run) {
    return consilium.runs().questionsBefore(run.spec().id());
  }

  @Override
  public Optional<String> titleOf(String run) {
    return consilium
        .sessions()
        .entry(run)
        .map(entry -> new Decision(consilium.sessions().get(entry.session()), entry).title());
  }

  @Override
  public String usualDecider() {
    return consilium.decisions().usualDecider();
  }
}
