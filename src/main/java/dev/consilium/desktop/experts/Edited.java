package dev.consilium.desktop.experts;

import dev.consilium.desktop.drafts.Drafts;
import java.util.Optional;

/**
 * What an editor has open.
 *
 * @param id of the expert or set, or of the original of a copy; empty for a new one
 */
record Edited(Kind kind, String id) {
  enum Kind {
    EXPERT,
    EXPERT_COPY,
    SET,
    SET_COPY
  }

  private static final String PREFIX = "library/";

  /** The one that was last typed into and not saved. */
  static Optional<Edited> latest(Drafts drafts) {
    return drafts
        .latestForm(PREFIX)
        .map(form -> form.split("/", 3))
        .map(parts -> new Edited(Kind.valueOf(parts[1]), parts[2]));
  }

  /** The name under which its unsaved text is kept. */
  String form() {
    return PREFIX + kind + "/" + id;
  }
}
