package dev.consilium.cli;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.consilium.Estimate;
import dev.consilium.models.Bill;
import dev.consilium.panel.Score;
import dev.consilium.report.JsonReport;
import dev.consilium.run.RunSpec;
import dev.consilium.support.Fix;
import dev.consilium.support.Json;
import dev.consilium.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** An estimate as the command shows it. */
final class EstimateText {
  private EstimateText() {}

  static String brief(Estimate estimate) {
    String cap =
        estimate.mayReachCap() && estimate.refusal().isEmpty()
            ? "; the cap of " + Words.dollars(estimate.cap()) + " may cut it short"
            : "";
    Stream<String> attached =
        estimate.plan().material().attachments().stream()
            .map(a -> "Attached: " + a.name() + " (" + a.summary() + ")");
    Stream<String> repository =
        estimate.plan().material().repository().stream()
            .map(codebase -> "Repository: " + codebase.title() + " (" + codebase.summary() + ")");
    return Stream.of(
            repository,
            attached,
            estimate.notes().stream(),
            Stream.of("Estimate: " + estimate.cost() + cap + "."))
        .flatMap(lines -> lines)
        .collect(joining("\n"));
  }

  static String of(Estimate estimate) {
    RunSpec plan = estimate.plan();
    List<List<String>> seats = new ArrayList<>();
    plan.seats().forEach(seat -> seats.add(List.of(seat.expert().id(), seat.model().toString())));
    seats.add(List.of("chair", plan.chair().toString()));
    return String.join(
        "\n",
        "Panel, for at most "
            + Words.count(plan.maxRounds(), "round")
            + " at a threshold of "
            + Score.percent(plan.threshold()),
        Listings.columns(seats),
        "",
        Listings.columns(
            List.of(
                row("If it agrees at once", estimate.least()),
                row("If it never agrees", estimate.most()))),
        "",
        brief(estimate) + refusal(estimate).map(why -> "\n" + why).orElse(""),
        "Reasoning is counted as in each model's earlier calls here, if any. No model was called.");
  }

  private static Optional<String> refusal(Estimate estimate) {
    return estimate.refusal().map(why -> why + " " + FixText.of(Fix.RAISE_CAP));
  }

  private static List<String> row(String name, Bill bill) {
    return List.of(
        name,
        Words.count(bill.calls(), "call"),
        Words.count(bill.usage().input(), "token") + " in",
        Words.number(bill.usage().output()) + " out",
        bill.cost());
  }

  static JsonNode json(Estimate estimate) {
    ObjectNode json =
        Json.MAPPER.createObjectNode().put("dry_run", true).put("max_cost_usd", estimate.cap());
    ObjectNode models = json.putObject("models");
    estimate
        .plan()
        .seats()
        .forEach(seat -> models.put(seat.expert().id(), seat.model().toString()));
    models.put("chair", estimate.plan().chair().toString());
    JsonReport.usage(json.putObject("least"), estimate.least());
    JsonReport.usage(json.putObject("most"), estimate.most());
    estimate.notes().forEach(json.putArray("notes")::add);
    refusal(estimate).ifPresent(json.withArrayProperty("notes")::add);
    return json;
  }
}
