package dev.consilium.testing;

/** An answer with the things that models write and plain Markdown garbles. */
public final class UntidyReply {
  public static final String TEXT =
      """
      ## Recommendation

      At $5 or $20 a day, \\( L = \\lambda W \\) and $p_{99} * q_{50}$ hold. 请**“先备份”**再迁移。

      | Step | Risk |
      |---|---|
      | drain<br>swap | low |
      | `up || down` | kept | and this |

      $$
      W = \\{a\\} \\\\
      - b
      $$

      ```markdown
      # Release
      ```sh
      make deploy
      ```
      ```

      ## Next steps

      1. Measure it.""";

  private UntidyReply() {}

  /** The answer, wrapped whole in a fence. */
  public static String wrappedPart(Asked asked) {
    return "```markdown\n" + TEXT + "\n```";
  }
}
