package dev.consilium.testing;

import dev.consilium.models.Usage;
import dev.consilium.support.Json;
import java.time.Duration;
import java.util.Map;

/** What the fake provider does with one request. */
public sealed interface Act {
  enum Ending {
    FINISH,
    LENGTH,
    REFUSAL,
    /** The body ends properly, but with no terminal event. */
    CUT,
    /** The socket closes in mid-body. */
    DROP,
    /** Silence until the client hangs up. */
    STALL,
    STREAM_ERROR
  }

  /** {@code silence} comes after the stream has opened, and before any text. */
  record Say(String text, Ending ending, Usage usage, Duration silence) implements Act {
    public Say(String text, Ending ending) {
      this(text, ending, new Usage(120, 100, 5, 30, 10, false), Duration.ZERO);
    }

    public Say after(Duration pause) {
      return new Say(text, ending, usage, pause);
    }
  }

  record Fail(int status, String body, Map<String, String> headers) implements Act {}

  /** Silence before even the headers, until the client hangs up. */
  record Hang() implements Act {}

  static Act say(String text) {
    return new Say(text, Ending.FINISH);
  }

  static Act end(Ending ending) {
    return new Say("Half a thought", ending);
  }

  static Act fail(int status, String message) {
    return new Fail(status, Json.write(Map.of("error", Map.of("message", message))), Map.of());
  }
}
