package dev.consilium.models.http;

import java.time.Duration;
import java.time.Instant;

/** One thing that a server has shown about a model. {@code value} is empty unless the kind says. */
record Lesson(Kind kind, String value, Instant until) {
  enum Kind {
    NO_SCHEMA,
    NO_JSON_MODE,
    NO_PDF,
    NO_IMAGES,
    /** It wants one message of plain text. */
    PLAIN_MESSAGE,
    /** The name under which it takes the output limit. */
    LIMIT_NAME,
    /** An optional parameter that it refuses. */
    REFUSES,
    /** The highest output limit that it takes. */
    OUTPUT,
    /** The tokens that the account's balance buys in one reply. */
    AFFORDS,
    /** Its window. */
    CONTEXT,
    /** The account's tokens a minute, which a request's output limit counts against. */
    PER_MINUTE,
    THINKS,
    OPENS_IN_THOUGHT,
    /** It reports a cost. */
    BILLS,
    /** The known model that answers to this name. */
    SERVED_AS;

    /** Accounts are topped up, models reloaded and servers upgraded. */
    private Duration lasts() {
      return switch (this) {
        case AFFORDS -> Duration.ofMinutes(10);
        case CONTEXT, PER_MINUTE -> Duration.ofHours(12);
        default -> Duration.ofDays(30);
      };
    }

    Lesson is(Object value) {
      return new Lesson(this, value.toString(), Instant.now().plus(lasts()));
    }

    Lesson holds() {
      return is("");
    }
  }

  boolean says(Lesson other) {
    return kind == other.kind && value.equals(other.value);
  }
}
