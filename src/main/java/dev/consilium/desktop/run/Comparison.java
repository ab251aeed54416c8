package dev.consilium.desktop.run;

import org.jspecify.annotations.Nullable;

/**
 * The panel's answer beside what one plain call of the chair's model said.
 *
 * @param lead invites that call, or says why it was lost
 * @param columns null until it has been made
 */
record Comparison(String lead, boolean canStart, @Nullable Columns columns) {
  record Columns(String panelTitle, String panel, String singleTitle, String single) {}

  static Comparison of(RunSnapshot snapshot) {
    return new Comparison("", false, null);
  }
}
