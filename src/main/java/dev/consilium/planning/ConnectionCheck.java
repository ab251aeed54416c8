package dev.consilium.planning;

import static java.util.stream.Collectors.joining;

import dev.consilium.calls.Call;
import dev.consilium.calls.CallObserver;
import dev.consilium.calls.Caller;
import dev.consilium.calls.Planned;
import dev.consilium.calls.Templates;
import dev.consilium.models.Bill;
import dev.consilium.models.Charge;
import dev.consilium.models.Checkup;
import dev.consilium.models.Connection;
import dev.consilium.models.Fault;
import dev.consilium.models.ModelFailure;
import dev.consilium.models.ModelRef;
import dev.consilium.models.ModelTraits;
import dev.consilium.models.Price;
import dev.consilium.models.Prompt;
import dev.consilium.models.Tiers;
import dev.consilium.seats.ModelChoice;
import dev.consilium.seats.Preset;
import dev.consilium.support.FixableException;
import dev.consilium.support.Json;
import dev.consilium.support.Resources;
import dev.consilium.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Tries a connection as a run would use it: its list, and one small real call of each kind to each
 * model.
 */
public record ConnectionCheck(ModelAccess models, Admissions admissions) {
  private static final Templates TEMPLATES = new Templates(ConnectionCheck.class);
  private static final String SCHEMA = Resources.text(ConnectionCheck.class, "check.schema.json");
  private static final int REPLY_TOKENS = 30;

  public Checkup of(Connection connection) throws InterruptedException {
    List<Checkup.Result> results = new ArrayList<>();
    List<Charge> charges = new ArrayList<>();
    try {
      Seating seating = new Seating(models, connection.id(), false, null, ModelChoice.USUAL);
      Tiers tiers = models.tiers(connection, Preset.BALANCED);
      List<ModelRef> used =
          Stream.of(connection.model(tiers.expert()), seating.chair(0)).distinct().toList();
      used.stream()
          .filter(model -> !models.isEmbedded(model))
          .forEach(models.hosted()::forgetLessons);
      Bill likely =
          models.forecast(
              used.stream()
                  .flatMap(
                      model ->
                          Stream.of(false, true)
                              .map(
                                  structured ->
                                      new Planned(
                                          model, model, structured, 100, 100, REPLY_TOKENS, true)))
                  .toList());
      Caller caller =
          admissions
              .admit(models, used, likely, likely, models.cap(null), 0)
              .caller("check-" + UUID.randomUUID());
      for (ModelRef model : used) {
        Checkup.Result text = call(caller, model, false, charges);
        results.add(text);
        if (text.passed()) {
          results.add(call(caller, model, true, charges));
          results.add(new Checkup.Result(model.name(), true, describe(model)));
        }
      }
    } catch (FixableException | ModelFailure e) {
      results.add(
          new Checkup.Result("Set-up", false, models.settings().redact("" + e.getMessage())));
    }
    return new Checkup(results, Bill.of(charges.stream()));
  }

  private Checkup.Result call(
      Caller caller, ModelRef model, boolean structured, List<Charge> charges)
      throws InterruptedException {
    String subject = model.name() + (structured ? ", JSON" : ", text");
    Prompt prompt =
        new Prompt(
            "You check a connection.",
            List.of(new Prompt.Text("This is a test, with no problem to solve.")),
            TEMPLATES.render("check", Map.of("structured", structured)),
            structured ? SCHEMA : null);
    long began = System.nanoTime();
    try {
      var _ =
          caller.call(
              new Call<>(
                  subject,
                  model,
                  () -> prompt,
                  REPLY_TOKENS,
                  reply -> structured ? requireJson(reply) : reply,
                  List::of),
              new CallObserver() {
                @Override
                public void charged(Charge charge) {
                  charges.add(charge);
                }
              });
      return new Checkup.Result(
          subject, true, String.format(Locale.US, "%.1f s", (System.nanoTime() - began) / 1e9));
    } catch (ModelFailure e) {
      return new Checkup.Result(subject, false, e.getMessage());
    }
  }

  private static String requireJson(String reply) {
    if (!Json.treeOrMissing(reply.substring(Math.max(0, reply.indexOf('{'))))
        .path("summary")
        .isTextual()) {
      throw new ModelFailure(
          Fault.UNREADABLE, "The reply was not the JSON that was asked for: use a stronger model.");
    }
    return reply;
  }

  private String describe(ModelRef model) {
    ModelTraits traits = models.traits(model);
    Price price = traits.price();
    List<String> lessons = models.isEmbedded(model) ? List.of() : models.hosted().lessons(model);
    return Stream.of(
            "context " + Words.number(traits.context()),
            "output " + Words.number(traits.outputLimit()),
            traits.seesImages() ? "" : "no images",
            traits.selfHosted() ? "local" : "",
            price == null
                ? "price unknown"
                : traits.isFree()
                    ? "free"
                    : Words.dollars(price.input())
                        + " in and "
                        + Words.dollars(price.output())
                        + " out a million tokens",
            lessons.isEmpty() ? "" : "adapted: " + String.join(", ", lessons))
        .filter(fact -> !fact.isEmpty())
        .collect(joining("; "));
  }
}
