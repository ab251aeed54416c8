package dev.consilium.calls;

import dev.consilium.models.ModelRef;
import dev.consilium.models.Usage;

/**
 * The size of a call that is still to be made, in tokens as we estimate them.
 *
 * @param shared the prefix that a provider may cache
 * @param output the usual length of its reply, before any reasoning
 * @param vital whether there is no answer without it
 */
public record Planned(
    Object name,
    ModelRef model,
    boolean structured,
    int shared,
    int task,
    int output,
    boolean vital) {
  CacheWarmth.Prefix cachePrefix() {
    return new CacheWarmth.Prefix(model, structured);
  }

  /** With its input {@code scale} times our estimate, and {@code extra} tokens of reasoning. */
  Usage usage(double scale, boolean cached, double extra) {
    long prefix = Math.round(shared * scale);
    return new Usage(
        prefix + Math.round(task * scale),
        cached ? prefix : 0,
        cached ? 0 : prefix,
        Math.round(output + extra),
        0,
        true);
  }
}
