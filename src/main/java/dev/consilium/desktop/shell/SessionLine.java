package dev.consilium.desktop.shell;

import dev.consilium.desktop.decisions.DecisionText;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.run.Outcome;
import dev.consilium.run.Status;
import dev.consilium.sessions.Decision;
import dev.consilium.sessions.DecisionStatus;
import dev.consilium.sessions.Disposition;
import dev.consilium.sessions.Entry;
import dev.consilium.sessions.Session;

/**
 * What the sidebar says under a session's title.
 *
 * @param text its decision; without one, the question, unless the title is that already
 * @param state how it stands, in a word or two; empty for a decision that has been given no status
 * @param warning what needs attention besides; otherwise empty
 */
record SessionLine(String text, Mark mark, String state, String warning) {
  enum Mark {
    RUNNING,
    FAILED,
    RESTING,
    PROPOSED,
    ACCEPTED,
    OVERRIDDEN,
    SUPERSEDED
  }

  static SessionLine of(Session session) {
    Entry latest = session.latest();
    Entry deciding = session.deciding();
    if (deciding == null) {
      return new SessionLine(
          latest.title().equals(session.title()) ? "" : latest.title(),
          mark(latest),
          latest.headline(),
          "");
    }
    String objections = Outcome.objectionsIn(deciding.headline());
    if (!latest.status().isAnswered()) {
      return new SessionLine(
          session.decision(),
          mark(latest),
          latest.status() == Status.RUNNING ? Messages.get("sidebar.running") : latest.headline(),
          objections);
    }
    Decision decision = new Decision(session, deciding);
    Disposition made = decision.disposition();
    return new SessionLine(
        made.status() == DecisionStatus.OVERRIDDEN ? made.note() : session.decision(),
        Mark.valueOf(made.status().name()),
        made.isSet() ? DecisionText.status(made.status()) : "",
        objections.isEmpty() && decision.isDue() ? Messages.get("sidebar.due") : objections);
  }

  private static Mark mark(Entry latest) {
    return switch (latest.status()) {
      case RUNNING -> Mark.RUNNING;
      case FAILED -> Mark.FAILED;
      default -> Mark.RESTING;
    };
  }
}
