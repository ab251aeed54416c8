package dev.consilium.planning;

import dev.consilium.guard.Guard;
import dev.consilium.repository.StandingContext;
import dev.consilium.settings.Settings;
import dev.consilium.support.Words;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** What a panel and a room both do with the user's own words before anything is sent. */
final class UserText {
  /** A host with no dot, or only numbers, is part of a system that is being described. */
  private static final Pattern LINK =
      Pattern.compile("(?i)\\bhttps?://(?=[\\w.-]+\\.[a-z]{2,}\\b)[^\\s<>\"'`)\\]]+");

  private UserText() {}

  /** People paste a pull request's address and expect it to be read. */
  static Optional<String> unfetched(String question) {
    return LINK.matcher(question)
        .results()
        .findFirst()
        .map(
            link ->
                "Links are not fetched, so no model will see what is at "
                    + Words.excerpt(StringUtils.stripEnd(link.group(), ".,;:?!"), 80)
                    + ". If it matters, attach it, or give the repository and the change.");
  }

  /** The user's standing context and then a repository's, masked. {@code notes} hears of a mask. */
  static String context(Settings settings, String ofRepository, List<String> notes) {
    StandingContext standing = new StandingContext(settings.home());
    String written = (standing.read(standing.own()) + "\n\n" + ofRepository).strip();
    String masked = written.isEmpty() ? "" : new Guard(settings).mask(written);
    if (!masked.equals(written)) {
      notes.add(Guard.notice("the standing context"));
    }
    return masked;
  }
}
