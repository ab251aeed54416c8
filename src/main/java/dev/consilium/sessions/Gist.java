package dev.consilium.sessions;

import java.util.List;

/**
 * What lists show of a run, kept beside its events so that they need not read those.
 *
 * @param title a few words on its subject; empty if the panel gave none
 * @param decision what to do, in a sentence; empty without an answer
 * @param aside whether it only asked about an earlier answer, and so decides nothing
 * @param unchecked the guessed assumptions that the user has not marked as checked
 */
public record Gist(
    String title, String decision, boolean aside, Disposition disposition, List<String> unchecked) {
  public static final Gist NONE = new Gist("", "", false, Disposition.NONE, List.of());

  public boolean isAnswered() {
    return !decision.isEmpty();
  }
}
