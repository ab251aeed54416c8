package dev.consilium.panel;

import dev.consilium.attachments.Excerpt;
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
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Writes the prompt of each call of one run. */
public final class PromptWriter {
  private static final Templates TEMPLATES = new Templates(PromptWriter.class);

  private static final int SHORTEST_QUOTE = 100;

  /**
   * From here, writing the material to a cache once for each schema costs more than unused fields
   * do.
   */
  private static final int WORTH_ONE_SCHEMA = 2000;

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
    Step step = inputs.step(call);
    Prompt bare = new Prompt(TEMPLATES.render(step.system(), Map.of()), shared, "", null);
    // A server's own cache does not depend on the schema.
    boolean sharesSchema =
        step.seesAttachments()
            && !traits.selfHosted()
            && (shared.size() > 1 || bare.sharedTokens() >= WORTH_ONE_SCHEMA);
    Map<String, Object> common =
        Map.of(
            "facts",
            facts,
            "compact",
            traits.isCompact(),
            "sharesSchema",
            sharesSchema,
            "laterRound",
            call.round() > 1,
            "userOptions",
            inputs.spec().userOptions());
    String schema =
        step.isStructured() ? ReplySchema.of(inputs, call, sharesSchema, traits.isCompact()) : null;
    String text = task(inputs, call, common, Integer.MAX_VALUE);
    double room = (traits.inputLimit() - bare.sharedTokens()) * USABLE_SHARE;
    boolean abridged = false;
    for (int longest = text.length() / 2;
        Tokens.estimate(text) > room && longest >= SHORTEST_QUOTE;
        longest = longest * 3 / 4) {
      String shorter = task(inputs, call, common, longest);
      abridged |= !shorter.equals(text);
      text = shorter;
    }
    // Whatever a template has before its task is the subject. Quoted text cannot hold that tag.
    int split = text.indexOf("<task ");
    Prompt.Subject subject =
        new Prompt.Subject(text.substring(0, split).strip(), split > 0 && hasSibling(inputs, call));
    return new Written(
        new Prompt(bare.system(), shared, subject, text.substring(split), schema), abridged);
  }

  /** Whether another call asks the same model about the same text. */
  private static boolean hasSibling(PanelState run, CallKey call) {
    Step step = run.step(call);
    return step.calls(run)
        .anyMatch(
            other ->
                !other.speaker().equals(call.speaker())
                    && other.target().equals(call.target())
                    && other.round() == call.round()
                    && other.part() == call.part()
                    && step.model(run.spec(), other).equals(step.model(run.spec(), call)));
  }

  private static String task(
      PanelState run, CallKey call, Map<String, Object> common, int longestQuote) {
    Map<String, Object> values = new HashMap<>(run.step(call).values(run, call, longestQuote));
    values.putAll(common);
    List<Readings> looks = run.step(call).looks(run, call);
    UnaryOperator<String> abridged = text -> Words.abridged(text, longestQuote);
    values.put(
        "lookups",
        looks.stream()
            .flatMap(look -> look.lookups().stream())
            .map(
                lookup ->
                    Map.of(
                        "request",
                        lookup.request().describe(),
                        "remark",
                        abridged.apply(lookup.remark()),
                        "files",
                        Excerpt.quoted(lookup.excerpts(), abridged)))
            .toList());
    values.put("files", List.of());
    values.put("change", run.spec().material().change().isPresent());
    values.put("repository", run.spec().material().repository().isPresent());
    if (!call.isChair()) {
      Expert expert = run.spec().seat(call.speaker()).expert();
      values.put("expert", expert.id());
      values.put("title", expert.title());
      values.put("domain", expert.domain());
      values.put("brief", expert.brief());
    }
    String task = TEMPLATES.render(call.step(), values);
    int room = (int) (run.step(call).citedShare() * run.spec().material().tokensPerTurn());
    if (room == 0) {
      return task;
    }
    values.put(
        "files",
        Excerpt.quoted(
            new Evidence(run)
                .cited(task, looks.stream().flatMap(Readings::excerpts).toList(), room),
            abridged));
    return TEMPLATES.render(call.step(), values);
  }
}
