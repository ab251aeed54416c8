package dev.consilium.sessions;

import static java.util.Objects.requireNonNullElse;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** An answered run that stands for a decision, in the session that reached it. */
public record Decision(Session session, Entry entry) {
  /**
   * The turn that a session's record is of: the last that decided anything. {@code turns} are
   * oldest first.
   */
  public static Optional<Entry> deciding(List<Entry> turns) {
    List<Entry> answered = turns.stream().filter(turn -> turn.gist().isAnswered()).toList();
    return answered.reversed().stream()
        .filter(turn -> !turn.gist().aside() || turn.gist().disposition().isSet())
        .findFirst()
        .or(() -> answered.stream().findFirst());
  }

  public String title() {
    return StringUtils.defaultIfEmpty(entry.gist().title(), session.title());
  }

  public Disposition disposition() {
    return entry.gist().disposition();
  }

  /** When its status was set, or else when it was asked. */
  public LocalDate date() {
    return requireNonNullElse(
        disposition().date(), LocalDate.ofInstant(entry.startedAt(), ZoneId.systemDefault()));
  }

  public boolean isDue() {
    return disposition().isDue(LocalDate.now(ZoneId.systemDefault()));
  }
}
