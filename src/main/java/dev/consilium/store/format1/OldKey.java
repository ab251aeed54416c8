package dev.consilium.store.format1;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Locale;

/** A call's key in format 1, with its step in lower case as it is stored now. */
record OldKey(int pass, int round, String step, String speaker, String target, int part) {
  static final String CHAIR = "chair";
  private static final List<String> ORDER =
      List.of(
          "analysis",
          "review",
          "meta",
          "amendment",
          "vote",
          "resolution",
          "synthesis",
          "question",
          "single");

  static OldKey of(JsonNode stored) {
    return new OldKey(
        stored.required("pass").asInt(),
        stored.required("round").asInt(),
        stored.required("step").asText().toLowerCase(Locale.ROOT),
        stored.required("speaker").asText(),
        stored.required("target").asText(),
        stored.required("part").asInt());
  }

  boolean isAfter(String other) {
    return ORDER.indexOf(step) > ORDER.indexOf(other);
  }

  /** Whether this call may have gone ahead without {@code other}. */
  boolean buildsOn(OldKey other) {
    if (isAfter("synthesis") || (isAfter("vote") && pass < other.pass)) {
      return false;
    }
    if (round != other.round) {
      return round > other.round;
    }
    return step.equals("meta")
        ? other.step.equals("analysis")
        : !step.equals("review") && isAfter(other.step);
  }
}
