package dev.consilium.report;

import static java.util.Objects.requireNonNullElse;

import dev.consilium.models.Bill;
import dev.consilium.models.Usage;
import dev.consilium.panel.PanelEvent;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Step;
import dev.consilium.run.CallKey;
import dev.consilium.settings.Setting;
import dev.consilium.support.Markdown;
import dev.consilium.support.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;

/** Where a run's tokens and money went, by step and by seat. */
public final class CostText {
  private CostText() {}

  public static Map<Step, Bill> byStep(PanelState run) {
    return group(run, new TreeMap<>(run.graph().order()), run::step);
  }

  /** By the speaker's letter, with the chair last. */
  public static Map<String, Bill> bySeat(PanelState run) {
    return group(run, new TreeMap<>(), CallKey::speaker);
  }

  private static <K> Map<K, Bill> group(
      PanelState run, Map<K, Bill> bills, Function<CallKey, K> key) {
    run.charges()
        .forEach(
            c ->
                bills.compute(
                    key.apply(c.call()),
                    (_, sum) -> requireNonNullElse(sum, Bill.EMPTY).plus(c.charge())));
    return bills;
  }

  public static String of(PanelState run) {
    Bill bill = run.bill();
    Map<String, Bill> steps = new LinkedHashMap<>();
    byStep(run)
        .forEach(
            (step, part) -> steps.put(StringUtils.capitalize(step.name().replace('_', ' ')), part));
    steps.put("**Total**", bill);
    Map<String, Bill> seats = new LinkedHashMap<>();
    bySeat(run)
        .forEach(
            (seat, part) ->
                seats.put(
                    Markdown.inline(
                        run.spec().label(seat) + " · " + run.spec().model(seat).shortName()),
                    part));
    return Markdown.join(
        "### By step",
        table("Step", steps),
        "### By seat",
        table("Seat", seats),
        "Input includes cached tokens, and output includes "
            + Words.count(bill.usage().reasoning(), "reasoning token")
            + ".",
        bill.usage().estimated()
            ? "Some tokens are estimated, because a call ended before its provider reported them."
            : "",
        bill.hasUnknown()
            ? "A price is unknown. Give it in Settings, or in `"
                + Setting.PRICES
                + "`, for later runs."
            : "");
  }

  private static String table(String heading, Map<String, Bill> rows) {
    return Markdown.table(
        List.of(heading, "Calls", "Input", "Cached", "Output", "Cost"),
        rows.entrySet().stream()
            .map(
                row -> {
                  Usage usage = row.getValue().usage();
                  return List.of(
                      row.getKey(),
                      Words.number(row.getValue().calls()),
                      Words.number(usage.input()),
                      Words.number(usage.cacheRead()),
                      Words.number(usage.output()),
                      row.getValue().cost());
                }));
  }

  /** What the chosen calls cost, retries included. */
  public static Bill of(PanelState run, Predicate<CallKey> which) {
    return Bill.of(
        run.charges().stream()
            .filter(charged -> which.test(charged.call()))
            .map(PanelEvent.Charged::charge));
  }
}
