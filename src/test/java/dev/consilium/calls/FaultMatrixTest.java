package dev.consilium.calls;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.Consilium;
import dev.consilium.PanelRequest;
import dev.consilium.ResumeOptions;
import dev.consilium.models.Connections;
import dev.consilium.panel.PanelState;
import dev.consilium.run.Outcome;
import dev.consilium.run.Status;
import dev.consilium.testing.FakeProvider;
import dev.consilium.testing.Faults;
import dev.consilium.testing.Replies;
import dev.consilium.testing.Samples;
import dev.consilium.testing.WithProvider;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Every fault, at every step, on every provider: once, and then for good. */
@Timeout(value = 30, unit = TimeUnit.MINUTES)
class FaultMatrixTest extends WithProvider {
  private record Case(String provider, String step, String fault, boolean lasting) {}

  private static List<Case> cases() {
    List<Case> all = new ArrayList<>();
    for (String id : List.of("anthropic", "openai", "google", "ollama")) {
      for (String step :
          List.of(
              "draft",
              "frame",
              "analysis",
              "review",
              "challenge",
              "meta",
              "amendment",
              "vote",
              "rate",
              "resolution",
              "synthesis",
              "signoff",
              "notes")) {
        Faults.ALL
            .keySet()
            .forEach(
                fault ->
                    Stream.of(false, true)
                        .forEach(lasting -> all.add(new Case(id, step, fault, lasting))));
      }
    }
    Collections.shuffle(all, new Random(6));
    return all;
  }

  @Test
  void aSeededSample() throws Exception {
    run(cases().subList(0, 26));
  }

  @Test
  @Tag("soak")
  void allOfThem() throws Exception {
    System.out.println("Fault matrix: " + run(cases()));
  }

  private Map<String, Integer> run(List<Case> cases) throws Exception {
    Map<String, Integer> endings = new TreeMap<>();
    use("anthropic", "openai", "google", "ollama");
    environment.putAll(
        Map.of(
            "CONSULT_MAX_PER_HOUR",
            "9999",
            "CONSULT_MAX_PER_DAY",
            "9999",
            "CONSULT_MAX_COST_PER_DAY",
            "9999"));
    try (Consilium consilium = Consilium.open(environment)) {
      for (Case each : cases) {
        consilium
            .setup()
            .save(Map.of("CONSULT_STALL_SECONDS", each.fault().equals("stall") ? "0.3" : "60"));
        endings.merge(play(consilium, each), 1, Integer::sum);
      }
    }
    for (String key : FakeProvider.KEYS.values()) {
      assertThat(Samples.holding(home, key)).isEmpty();
    }
    return endings;
  }

  private void script() {
    provider.forgetRules();
    provider.on("vote", asked -> Replies.vote(asked, "CONCERNS", "Needs the chair."));
    provider.on(
        "resolution",
        asked ->
            Replies.json(Replies.reply("It is cheaper to undo.").put("choice", asked.solution())));
  }

  private String play(Consilium consilium, Case each) throws Exception {
    script();
    AtomicBoolean struck = new AtomicBoolean();
    provider.times(
        each.lasting() ? Integer.MAX_VALUE : 1,
        asked ->
            asked.step().equals(each.step())
                && (asked.expert().matches("|database_expert") || each.step().equals("challenge")),
        _ -> {
          struck.set(true);
          return Faults.ALL.get(each.fault());
        });
    PanelState run =
        consilium
            .consult(PanelRequest.of("Shard?").option("By customer").provider(each.provider()))
            .result()
            .get(60, TimeUnit.SECONDS);

    assertThat(struck).as("%s: the fault was met", each).isTrue();
    assertThat(run.replies().values().toString())
        .as("%s: a broken reply is never used", each)
        .doesNotContain("Half a thought");
    if (!each.lasting() && !Faults.FATAL.contains(each.fault())) {
      assertThat(Outcome.headline(run))
          .as("%s: a passing fault leaves no trace", each)
          .isEqualTo("No consensus: resolved by the chair");
    }
    if (run.status().isAnswered()) {
      boolean proseTakesAnything =
          each.fault().equals("garbage") && each.step().matches(Replies.PROSE_STEPS);
      assertThat(run.isPartial()).as("%s", each).isEqualTo(each.lasting() && !proseTakesAnything);
      return run.isPartial() ? "partial" : "complete";
    }
    assertThat(run.reason())
        .as("%s names the provider", each)
        .contains(Connections.KNOWN.named(each.provider()).title());
    script();
    PanelState resumed =
        consilium
            .runs()
            .resume(run.spec().id(), ResumeOptions.AS_BEFORE)
            .result()
            .get(60, TimeUnit.SECONDS);
    assertThat(resumed.status()).as("%s resumes", each).isEqualTo(Status.RESOLVED);
    assertThat(resumed.isPartial()).isFalse();
    return "resumed";
  }
}
