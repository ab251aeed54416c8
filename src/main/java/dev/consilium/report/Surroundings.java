package dev.consilium.report;

import dev.consilium.panel.PanelState;
import java.util.List;
import java.util.Optional;

/**
 * What a decision's brief and record need from outside its own run. Each answer may read the store.
 */
public interface Surroundings {
  /** The earlier problems of its session that decided something, oldest first. */
  List<String> questionsBefore(PanelState run);

  /** Empty if there is no such run any more. */
  Optional<String> titleOf(String run);

  String usualDecider();
}
