package dev.consilium.panel;

import dev.consilium.calls.SharedMaterial;
import dev.consilium.models.Bill;
import dev.consilium.models.Charge;
import dev.consilium.models.ModelRef;
import dev.consilium.models.ModelSource;
import dev.consilium.models.ModelTraits;
import dev.consilium.models.Provider;
import dev.consilium.models.Usage;
import dev.consilium.run.Deliberation;
import dev.consilium.run.RunSpec;
import dev.consilium.run.Seat;
import dev.consilium.run.Step;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/** Predicts the calls and tokens of a run from the usual length of each kind of reply. */
public final class Workload {
  /** A task's own wording, with the speaker's brief. */
  private static final int INSTRUCTIONS = 500;

  private static final int SMALLEST_CACHED = 1024;

  /** Compact prompts ask for replies of about this share of the usual length. */
  private static final double COMPACT_SHARE = 0.35;

  private final Set<String> cached = new HashSet<>();
  private final Function<ModelRef, ModelTraits> traits;
  private final ToIntFunction<ModelRef> sharedTokens;
  private Bill bill = Bill.EMPTY;

  private Workload(ToIntFunction<ModelRef> sharedTokens, Function<ModelRef, ModelTraits> traits) {
    this.sharedTokens = sharedTokens;
    this.traits = traits;
  }

  /** Tokens that a reply usually takes, before any reasoning. */
  static int output(Step step) {
    return switch (step) {
      case ANALYSIS, SINGLE -> 1000;
      case REVIEW, AMENDMENT -> 400;
      case META, RESOLUTION -> 500;
      case VOTE -> 150;
      case SYNTHESIS, QUESTION -> 300;
    };
  }

  /**
   * The likely bill if the panel agrees at once, or else if it uses every round and needs the
   * chair.
   */
  public static Bill estimate(
      RunSpec spec, SharedMaterial material, ModelSource models, boolean agrees) {
    return new Workload(material::tokens, models::traits)
        .run(
            spec.seats().stream().map(Seat::model).toList(),
            spec.chair(),
            agrees ? 1 : spec.maxRounds(),
            agrees);
  }

  /** Three experts and one round on a short problem, with a small model. */
  public static Usage usualCompactRun() {
    ModelRef model = new ModelRef(Provider.LOCAL, "");
    return new Workload(_ -> 500, _ -> ModelTraits.selfHosted(8192, false))
        .run(List.of(model, model, model), model, 1, true)
        .usage();
  }

  private Bill run(List<ModelRef> seats, ModelRef chair, int rounds, boolean agrees) {
    int others = seats.size() - 1;
    int solution = output(Step.ANALYSIS);
    seats.forEach(seat -> add(seat, Step.ANALYSIS, 1, 0));
    for (int round = 1; round <= rounds; round++) {
      add(chair, Step.META, 1, seats.size() * solution);
      int revised = solution + output(Step.AMENDMENT);
      for (ModelRef seat : seats) {
        add(seat, Step.REVIEW, others, solution);
        add(seat, Step.AMENDMENT, 1, solution + others * output(Step.REVIEW));
        add(seat, Step.VOTE, others, 2 * revised + output(Step.REVIEW));
      }
      solution = revised;
    }
    add(chair, Step.RESOLUTION, agrees ? 0 : 1, seats.size() * (solution + output(Step.VOTE)));
    add(chair, Step.SYNTHESIS, Deliberation.ANSWER_PARTS, seats.size() * solution);
    return bill;
  }

  private void add(ModelRef model, Step step, int calls, int quoted) {
    ModelTraits known = traits.apply(model);
    int shared = sharedTokens.applyAsInt(model);
    double share = known.isCompact() ? COMPACT_SHARE : 1;
    for (int i = 0; i < calls; i++) {
      // Each model caches the shared material once with the schema and once without.
      boolean first = cached.add(model + " " + step.isStructured());
      int cacheable = known.selfHosted() || shared >= SMALLEST_CACHED ? shared : 0;
      Usage usage =
          new Usage(
              shared + INSTRUCTIONS + Math.round(quoted * share),
              first ? 0 : cacheable,
              first ? cacheable : 0,
              Math.round(output(step) * share),
              0,
              true);
      bill = bill.plus(Charge.of(model, known, usage));
    }
  }
}
