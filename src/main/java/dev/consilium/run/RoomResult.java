package dev.consilium.run;

import java.util.List;
import java.util.Optional;

/** How an exchange in a room ended. */
public interface RoomResult {
  /** What one expert said. */
  interface Response {
    String expert();

    String text();
  }

  /** This exchange's replies, without passes or failures. */
  List<? extends Response> responses();

  /** Empty if the transcript could not be stored. */
  Optional<String> transcriptId();
}
