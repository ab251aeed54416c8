package dev.consilium.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.consilium.support.Json;

/** Well-formed replies for each step. */
public final class Replies {
  private Replies() {}

  /** One minor finding in each review, all accepted and settled, and approval all round. */
  public static String usual(Asked asked) {
    return switch (asked.step()) {
      case "analysis" ->
          "Add the column with a lock timeout, says voice "
              + Math.floorMod(asked.expert().hashCode(), 1000)
              + ".";
      case "review" -> review("minor", "The rollback is not rehearsed.");
      case "meta" -> json(reply("They differ on timing."));
      case "amendment" ->
          json(
              answering(reply("My position stands."), asked, true, "Rehearse the rollback first."));
      case "vote" -> vote(asked, "APPROVE", "It holds up.");
      case "resolution" -> json(reply("B is cheaper to undo.").put("choice", "B"));
      case "synthesis" -> answerPart(asked);
      default -> "A quick take from " + asked.expert() + ".";
    };
  }

  private static String answerPart(Asked asked) {
    return switch (asked.part()) {
      case 1 ->
          "## Recommendation\n\nShip it in two releases.\n\n## Next steps\n\n1. Set the lock timeout.";
      case 2 ->
          "## Where the experts converge\n\nOn caution.\n\n## Resolved trade-offs\n\nA week, for safety.\n\n## Options considered\n\nRenaming in place breaks old pods.";
      default ->
          """
        ## Remaining caveats

        The backfill is untested.

        ## Cost of reversal

        Cheap until the old column is dropped.

        ## What would change this answer

        | Assumption | Source | Flips when | Cheapest check |
        |---|---|---|---|
        | No downtime is allowed | given | A ten-minute window is agreed | Ask the product owner |
        | Reports run on the primary | guessed | They move to a replica | Read `pg_stat_activity` |""";
    };
  }

  public static String review(String severity, String text) {
    ObjectNode reply = reply("I would follow it with one change.");
    reply
        .withArrayProperty("findings")
        .addObject()
        .put("solution", "A")
        .put("severity", severity)
        .put("text", text);
    return json(reply);
  }

  public static String vote(Asked asked, String verdict, String reason) {
    return json(answering(reply(reason), asked, true, "Fixed.").put("verdict", verdict));
  }

  public static ObjectNode answering(ObjectNode reply, Asked asked, boolean agreed, String text) {
    asked
        .findingIds()
        .forEach(
            id ->
                reply
                    .withArrayProperty("answers")
                    .addObject()
                    .put("finding", id)
                    .put("agreed", agreed)
                    .put("text", text));
    return reply;
  }

  public static ObjectNode reply(String summary) {
    ObjectNode reply = Json.MAPPER.createObjectNode().put("summary", summary);
    reply.putArray("findings");
    reply.putArray("answers");
    return reply.put("same_course", true).put("choice", "A").put("verdict", "APPROVE");
  }

  public static String json(JsonNode reply) {
    return reply.toString();
  }
}
