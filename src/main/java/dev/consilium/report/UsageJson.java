package dev.consilium.report;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_EMPTY;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.consilium.models.Bill;
import dev.consilium.models.Usage;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Step;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A bill as scripts read it. The cost is null if a price is unknown. */
record UsageJson(
    long calls,
    long inputTokens,
    long cachedInputTokens,
    long cacheWriteTokens,
    long outputTokens,
    long reasoningTokens,
    boolean estimated,
    @Nullable BigDecimal costUsd,
    @JsonInclude(NON_EMPTY) Map<String, UsageJson> byStep,
    @JsonInclude(NON_EMPTY) Map<String, UsageJson> bySeat) {

  static UsageJson of(Bill bill) {
    return of(bill, Map.of(), Map.of());
  }

  static UsageJson of(PanelState run) {
    return of(
        run.bill(),
        named(CostText.byStep(run), Step::name),
        named(CostText.bySeat(run), run.spec()::name));
  }

  private static <K> Map<String, UsageJson> named(Map<K, Bill> bills, Function<K, String> name) {
    Map<String, UsageJson> named = new LinkedHashMap<>();
    bills.forEach((key, bill) -> named.put(name.apply(key), of(bill)));
    return named;
  }

  private static UsageJson of(
      Bill bill, Map<String, UsageJson> byStep, Map<String, UsageJson> bySeat) {
    Usage usage = bill.usage();
    return new UsageJson(
        bill.calls(),
        usage.input(),
        usage.cacheRead(),
        usage.cacheWrite(),
        usage.output(),
        usage.reasoning(),
        usage.estimated(),
        bill.hasUnknown()
            ? null
            : BigDecimal.valueOf(bill.known()).setScale(6, RoundingMode.HALF_UP),
        byStep,
        bySeat);
  }
}
