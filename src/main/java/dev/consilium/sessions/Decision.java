package dev.consilium.sessions;

import static java.util.Objects.requireNonNullElse;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;

/** An answered run that stands for a decision, in the session that reached it. */
public record Decision(Session session, Entry entry) {
  /**
   * The turn that a session's record is of: the last that decided anything. {@code turns} are
   * oldest first.
   */
  public static <T> Optional<T> deciding(List<T> turns, Function<T, Gist> gist) {
    List<T> answered = turns.stream().filter(turn -> gist.apply(turn).isAnswered()).toList();
    return answered.reversed().stream()
        .filter(turn -> !gist.apply(turn).aside() || gist.apply(turn).disposition().isSet())
        .findFirst()
        .or(() -> answered.stream().findFirst());
  }

  /** The user's name for the session, unless that is one word: a handle for the command line. */
  public String title() {
    return session.isNamed() && session.title().contains(" ") && entry.equals(session.deciding())
        ? session.title()
        : StringUtils.defaultIfEmpty(entry.gist().title(), entry.title());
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
