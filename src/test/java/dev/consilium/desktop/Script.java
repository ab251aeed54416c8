package dev.consilium.desktop;

import dev.consilium.testing.Act;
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
    provider.on(
        asked -> asked.part() == 1,
        _ ->
            Act.say(
                "## Recommendation\n\n"
                    + ANALYSIS
                        .replace("## Plan", "## Next steps")
                        .replace("## Why\n", "")
                        .replace("whole rollout.", "whole rollout [F2][A].")));
  }

  private static int spread(Asked asked, int over) {
    return Math.floorMod((asked.expert() + asked.solution()).hashCode(), over);
  }
}
