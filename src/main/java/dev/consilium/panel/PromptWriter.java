package dev.consilium.panel;

import dev.consilium.calls.Templates;
import dev.consilium.experts.Expert;
import dev.consilium.models.ModelTraits;
import dev.consilium.models.Prompt;
import dev.consilium.models.Tokens;
import dev.consilium.run.CallKey;
import dev.consilium.support.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Writes the prompt of each call of one run. */
public final class PromptWriter {
  private static final Templates TEMPLATES = new Templates(PromptWriter.class);

  private static final int SHORTEST_QUOTE = 100;

  /** Token estimates run low on code and small vocabularies. */
  public static final double USABLE_SHARE = 0.85;

  /** {@code abridged} says that quotations were shortened to fit the model's context. */
  record Written(Prompt prompt, boolean abridged) {}

  private PromptWriter() {}

  /**
   * {@code inputs} is the run when the call became possible; {@code latest} adds what the user has
   * said since.
   */
  static Written write(
      PanelState inputs,
      PanelState latest,
      CallKey call,
      ModelTraits traits,
      List<Prompt.Part> shared) {
    List<String> facts =
        Stream.concat(
                latest.steering().facts().stream(),
                latest.findings().dismissed().stream()
                    .map(
                        f ->
                            "This concern is dismissed: \""
                                + Words.excerpt(f.text(), 300)
                                + "\" The reason: "
                                + f.dismissal()))
            .toList();
    String schema =
        inputs.step(call).isStructured()
            ? ReplySchema.of(inputs.spec().seats(), traits.isCompact())
            : null;
    String system = TEMPLATES.render(inputs.step(call).system(), Map.of());
    Prompt prompt =
        new Prompt(system, shared, task(inputs, facts, call, traits, Integer.MAX_VALUE), schema);
    double room = (traits.inputLimit() - prompt.sharedTokens()) * USABLE_SHARE;
    boolean abridged = false;
    for (int longest = prompt.task().length() / 2;
        Tokens.estimate(prompt.task()) > room && longest >= SHORTEST_QUOTE;
        longest = longest * 3 / 4) {
      String shorter = task(inputs, facts, call, traits, longest);
      abridged |= !shorter.equals(prompt.task());
      prompt = prompt.withTask(shorter);
    }
    return new Written(prompt, abridged);
  }

  private static String task(
      PanelState run, List<String> facts, CallKey call, ModelTraits traits, int longestQuote) {
    Map<String, Object> values = new HashMap<>(run.step(call).values(run, call, longestQuote));
    values.put("facts", facts);
    values.put("compact", traits.isCompact());
    values.put("laterRound", call.round() > 1);
    if (!call.isChair()) {
      Expert expert = run.spec().seat(call.speaker()).expert();
      values.put("expert", expert.id());
      values.put("title", expert.title());
      values.put("brief", expert.brief());
    }
    return TEMPLATES.render(call.step(), values);
  }
}
