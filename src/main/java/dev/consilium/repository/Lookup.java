package dev.consilium.repository;

import dev.consilium.attachments.Excerpt;
import dev.consilium.models.Tokens;
import java.util.List;

/**
 * A request, and all that the model was given for it.
 *
 * @param remark a folder's listing, or what the excerpts leave out, or why there are none
 */
public record Lookup(Request request, String remark, List<Excerpt> excerpts) {
  public static Lookup without(Request request, String why) {
    return new Lookup(request, why, List.of());
  }

  int tokens() {
    return Tokens.estimate(remark) + excerpts.stream().mapToInt(Excerpt::tokens).sum();
  }
}
