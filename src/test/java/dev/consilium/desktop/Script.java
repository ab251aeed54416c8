package dev.consilium.desktop;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.consilium.testing.Asked;
import dev.consilium.testing.FakeProvider;
import dev.consilium.testing.Replies;
import java.util.List;

/** Model-written sample replies with a realistic shape, for looking at the window. */
final class Script {
  static final String PROBLEM =
      "We add a column to a 300M-row orders table and rename customer_ref in the same release. Is it safe?";
  static final String ANALYSIS =
      """
      **Do not ship this as one release.** Split it in three, and guard every `ALTER` with a lock timeout.

      ## Why
      - The statement needs an exclusive lock. It queues behind a long report, and every later query queues behind it.
      - The rename breaks the old pods for the whole rollout.

      ## Plan
      1. Add the column, retrying until the lock is free:
         ```sql
         SET lock_timeout = '2s'; -- fail fast
         ALTER TABLE orders ADD customer_id bigint;
         ```
      2. Write to both columns, then backfill in batches.

      | Option | Downtime | Can it be undone? |
      |---|---|---|
      | Rename in place | 20 minutes of errors | Only with a second outage |
      | Expand and contract | None | Yes, until the old column is dropped |
      """;
  static final String FIRST_TAKE =
      """
      **Do not ship this as one release.** Adding a nullable column only changes metadata, so that part is instant. The rename is the danger, because it breaks every old pod until the rollout ends.

      Add the column first, and run the backfill in a single statement overnight:

      ```sql
      ALTER TABLE orders ADD customer_id bigint;
      UPDATE orders SET customer_id = customer_ref;
      ```

      1. Write to both columns from the next release on, so that either version of the code finds what it expects, whichever pod takes the request.
      2. Move the reads over once the two columns agree on every row. A count of the rows that differ will tell you, and it can run on a replica.
      3. Build a service that keeps the two columns in step.

      | Option | Downtime | Can it be undone? |
      |---|---|---|
      | Rename in place | A few seconds of errors | Only with a second outage |
      | Expand and contract | None | Yes, until the old column is dropped |
      """;

  private static final String ANSWER =
      FIRST_TAKE
          .replace(
              "so that part is instant.",
              "but it needs an exclusive lock, and every query queues behind it while it waits for a long report.")
          .replace("a single statement overnight", "batches of 10,000 rows")
          .replace("ALTER TABLE orders", "SET lock_timeout = '2s';\nALTER TABLE orders")
          .replace("= customer_ref;", "= customer_ref WHERE id BETWEEN :first AND :last;")
          .replace("3. Build a service that keeps the two columns in step.\n", "")
          .replace("A few seconds", "20 minutes");

  private static final List<String> REASONS =
      List.of(
          "The statement waits for a lock, and blocks the table meanwhile",
          "One update of 300M rows would stall the replicas",
          "One update of 300M rows would stall the replicas",
          "Writing to both columns is enough",
          "The rollout takes 20 minutes");

  private static final List<String> FINDINGS =
      List.of(
          "The backfill has no rate limit, so replica lag will grow until confirmation pages fail.",
          "Rolling back after step 2 leaves rows that only have the new column.",
          "Nothing says how long to keep retrying the lock before giving up.");

  private Script() {}

  static void play(FakeProvider provider) {
    provider.on("analysis", _ -> ANALYSIS);
    provider.on(
        "review",
        asked ->
            Replies.review(
                List.of("minor", "major", "minor", "major", "blocking").get(spread(asked, 5)),
                FINDINGS.get(spread(asked, 3))));
    provider.on(
        "vote",
        asked ->
            asked.expert().startsWith("backend") && asked.solution().equals("B")
                ? Replies.vote(
                    asked,
                    "OBJECT",
                    "It still reads the new order from a replica, so checkout will show a 404 for a paid order.")
                : Replies.vote(
                    asked,
                    spread(asked, 7) == 0 ? "CONCERNS" : "APPROVE",
                    "The amended plan can be undone at each step."));
    provider.on("draft", _ -> FIRST_TAKE);
    provider.on("synthesis", _ -> ANSWER);
    provider.on("frame", _ -> frame());
    provider.on(
        "rate",
        asked -> Replies.ratings(asked, spread(asked, 2) == 0 ? "CONCERNS" : "OBJECT", "APPROVE"));
    provider.on("notes", Script::notes);
  }

  /** Its options count only for {@link #PROBLEM}, which names them. */
  static String frame() {
    ObjectNode frame =
        Replies.frame("Renaming a column")
            .put("missing_expert", "security_expert")
            .put("why_missing", "The column holds a customer's identifier.");
    Replies.asking(frame, "Do long reports run on the primary?", "Yes, for up to 40 minutes");
    Replies.asking(frame, "How long do old and new pods run side by side?", "About 20 minutes");
    Replies.naming(frame, "Both changes in the same release, as planned", "in the same release");
    return Replies.json(Replies.naming(frame, "Add the column first", "add a column"));
  }

  private static String notes(Asked asked) {
    ObjectNode notes =
        Replies.notes(asked)
            .put(
                "summary",
                "Do not ship it as one release: add the column behind a lock timeout, and move over in steps.");
    int index = 0;
    for (JsonNode change : notes.path("changes")) {
      JsonNode source =
          change.path("sources").path(index % Math.max(1, change.path("sources").size()));
      ((ObjectNode) change)
          .put("reason", REASONS.get(index++ % REASONS.size()))
          .putArray("sources")
          .add(source.asText());
    }
    return Replies.json(notes);
  }

  private static int spread(Asked asked, int over) {
    return Math.floorMod((asked.expert() + asked.solution()).hashCode(), over);
  }
}
