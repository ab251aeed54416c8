package dev.consilium.support;

import java.util.Optional;
import java.util.stream.Stream;

/**
 * Something that the user can do about an error, and does differently in each front end. The error
 * says what in words that are true everywhere, and a front end may add how.
 */
public enum Fix {
  RAISE_CAP,
  RETRY_SEAT,
  LIST_SESSIONS,
  LIST_EXPERTS,
  SET_UP_PROVIDER,
  CHOOSE_PROVIDER,
  CHOOSE_TEAM_OR_PROVIDER,
  DOWNLOAD_MODEL;

  /** Only the words are stored of why a call was given up. These have always named the cap. */
  public static final String COST_CAP_OF = "cost cap of ";

  /** What would put right a consultation that stopped, or lost calls, for these reasons. */
  public static Optional<Fix> forReasons(Stream<String> reasons) {
    return reasons.filter(reason -> reason.contains(COST_CAP_OF)).findAny().map(_ -> RAISE_CAP);
  }
}
