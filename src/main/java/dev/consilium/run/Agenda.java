package dev.consilium.run;

import dev.consilium.seats.ModelChoice;
import java.util.List;
import java.util.Map;

/**
 * What a run is to cover besides the problem.
 *
 * @param options the user's own options; with none, the question may name some
 * @param bench the experts who could still be seated, each id with its field
 * @param lean whether a small model is spared the steps that it would do badly
 * @param brisk whether it may spend a little more to end sooner, by an early edit and notes in
 *     parts
 * @param models what the user chose for this run, which a resumed one keeps
 */
public record Agenda(
    List<String> options,
    Map<String, String> bench,
    boolean lean,
    boolean brisk,
    ModelChoice models) {
  public Agenda(List<String> options, Map<String, String> bench, boolean lean) {
    this(options, bench, lean, false, ModelChoice.USUAL);
  }

  public Agenda quickened() {
    return new Agenda(options, bench, lean, true, models);
  }

  public static final int MOST_OPTIONS = 6;
  public static final int LONGEST_OPTION = 200;
}
