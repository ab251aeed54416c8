package dev.consilium.run;

import java.util.Optional;

/** What a panel has decided so far. */
public interface Deliberation {
  boolean hasConsensus();

  /** Whether some voter judged a course other than its own. */
  boolean positionsDiffer();

  /** The letter of the solution that the vote or the resolution favoured, once that is known. */
  Optional<String> chosen();

  /** The answer's Markdown, once it is complete. */
  Optional<String> answer();

  /** The chair's own answer before any review, once it is written. */
  Optional<String> firstTake();
}
