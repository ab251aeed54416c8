package dev.consilium.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.consilium.panel.Verdict;
import dev.consilium.support.Json;
import dev.consilium.support.Words;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Well-formed replies for each step. */
public final class Replies {
  /** Matches the steps that reply in Markdown. */
  public static final String PROSE_STEPS =
      "draft|analysis|challenge|synthesis|question|reply|single|self_edit";

  public static final String FIRST_TAKE = "Ship it in one release.\n\n1. Run the migration.";
  public static final String ANSWER =
      "Ship it in two releases.\n\n1. Set the lock timeout.\n2. Run the migration.";
  public static final String DECISION = "Split the migration across two releases.";
  public static final String CASE = "Leave the column as it is, since nothing needs the new name.";

  private Replies() {}

  /** One minor finding in each review, all accepted and settled, and approval all round. */
  public static String usual(Asked asked) {
    return switch (asked.step()) {
      case "research" -> requesting();
      case "draft" -> FIRST_TAKE;
      case "frame" -> json(frame(""));
      case "challenge" -> CASE;
      case "rate" -> ratings(asked, "APPROVE");
      case "signoff" -> vote(asked, "APPROVE", "I would act on it.");
      case "notes" -> json(notes(asked));
      case "judge" -> json(reply("It is safer.").put("choice", "X"));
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
      case "synthesis" -> ANSWER;
      default -> "A quick take from " + asked.expert() + ".";
    };
  }

  /**
   * A first look that names no option, asks nothing and misses nobody. An empty title leaves the
   * session's alone.
   */
  public static ObjectNode frame(String title) {
    ObjectNode reply = reply(title).put("missing_expert", "none").put("why_missing", "");
    reply.putArray("options");
    reply.putArray("questions");
    return reply;
  }

  /**
   * Each request is "read PATH", "read PATH FROM TO", "list PATH", "search TEXT" or "search TEXT in
   * PATH".
   */
  public static String requesting(String... requests) {
    ObjectNode reply = reply("Checking who calls it.");
    ArrayNode list = reply.putArray("requests");
    for (String request : requests) {
      String[] words = request.split(" ", -1);
      ObjectNode each = list.addObject().put("action", words[0]);
      if (words[0].equals("search")) {
        each.put("query", StringUtils.substringBefore(request.substring(7), " in "))
            .put("path", StringUtils.substringAfter(request, " in "));
      } else {
        each.put("path", words[1])
            .put("from", words.length > 2 ? Integer.parseInt(words[2]) : 0)
            .put("to", words.length > 3 ? Integer.parseInt(words[3]) : 0);
      }
    }
    return json(reply);
  }

  public static ObjectNode asking(ObjectNode frame, String question, String assumed) {
    frame.withArrayProperty("questions").addObject().put("text", question).put("assumed", assumed);
    return frame;
  }

  /** {@code quote} is the words of the problem that name the option. */
  public static ObjectNode naming(ObjectNode frame, String option, String quote) {
    frame.withArrayProperty("options").addObject().put("name", option).put("quote", quote);
    return frame;
  }

  /** The options get {@code verdicts} in turn, and any further ones the last. */
  public static String ratings(Asked asked, String... verdicts) {
    ObjectNode reply = Json.MAPPER.createObjectNode();
    List<String> keys = asked.all("<option key=\"(\\w+)\"");
    for (int i = 0; i < keys.size(); i++) {
      String verdict = verdicts[Math.min(i, verdicts.length - 1)];
      reply
          .withObjectProperty("ratings")
          .putObject(keys.get(i))
          .put("text", "It earns " + Words.lower(Verdict.valueOf(verdict)) + " on the stated load.")
          .put("verdict", verdict);
    }
    return json(reply);
  }

  /** Each change is put down to all the findings on the first take. */
  public static ObjectNode notes(Asked asked) {
    ObjectNode reply =
        reply(DECISION)
            .put("convergence", "On caution.")
            .put("trade_offs", "A week, for safety.")
            .put("alternatives", "Renaming in place breaks old pods.")
            .put("caveats", "The backfill is untested.")
            .put("reversal", "Cheap until the old column is dropped.");
    reply.putArray("points");
    ArrayNode changes = reply.putArray("changes");
    for (String number : asked.all("<change number=\"(\\d+)\"")) {
      ArrayNode sources =
          changes
              .addObject()
              .put("number", Integer.parseInt(number))
              .put("reason", "One release could not be undone")
              .putArray("sources");
      asked.all("<finding id=\"(F\\d+)\" on=\"draft\"").forEach(sources::add);
    }
    ArrayNode assumptions = reply.putArray("assumptions");
    assumptions
        .addObject()
        .put("text", "No downtime is allowed")
        .put("source", "given")
        .put("flips_when", "A ten-minute window is agreed")
        .put("check", "Ask the product owner");
    assumptions
        .addObject()
        .put("text", "Reports run on the primary")
        .put("source", "guessed")
        .put("flips_when", "They move to a replica")
        .put("check", "Read pg_stat_activity");
    return reply;
  }

  public static String review(String severity, String text) {
    return json(raising(reply("I would follow it with one change."), severity, text, "A"));
  }

  /** {@code solutions} count only in the chair's replies. */
  public static ObjectNode raising(
      ObjectNode reply, String severity, String text, String... solutions) {
    ArrayNode named =
        reply
            .withArrayProperty("findings")
            .addObject()
            .put("severity", severity)
            .put("text", text)
            .putArray("solutions");
    List.of(solutions).forEach(named::add);
    return reply;
  }

  /** Also a sign-off. */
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
