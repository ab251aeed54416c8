package dev.consilium.report;

import dev.consilium.models.Bill;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.panel.Steering;
import dev.consilium.panel.Step;
import dev.consilium.panel.steps.Judge;
import dev.consilium.panel.steps.Steps;
import dev.consilium.run.CallKey;
import dev.consilium.support.Markdown;
import dev.consilium.support.Words;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.stream.Collectors;

/** The answer beside one plain call, as Markdown sections. Each may be empty. */
public final class ComparisonText {
  private final PanelState run;
  private final CallText text;

  public ComparisonText(PanelState run) {
    this.run = run;
    text = new CallText(run);
  }

  /** The latest plain call, if one was asked for. */
  private Optional<CallKey> single() {
    return run.steering().of(Steps.SINGLE).reversed().stream()
        .map(Steering.Aside::call)
        .findFirst();
  }

  /** What {@code consult evaluate --judge} set against the answer, and what the judge said. */
  String judgements() {
    return Markdown.join(
        Steps.JUDGE.bouts(run).stream()
            .collect(
                Collectors.groupingBy(Judge.Bout::rival, LinkedHashMap::new, Collectors.toList()))
            .entrySet()
            .stream()
            .map(
                rival ->
                    AnswerText.section(
                        "Judged against the "
                            + run.step(rival.getKey()).describe(run.spec(), rival.getKey()),
                        Markdown.join(
                            Markdown.join(
                                rival.getValue().stream()
                                    .flatMap(
                                        bout ->
                                            bout.panelWon(run).stream()
                                                .map(
                                                    won ->
                                                        "**%s**, with the panel's answer as %s. %s"
                                                            .formatted(
                                                                won ? "Won" : "Lost",
                                                                bout.panelFirst() ? "X" : "Y",
                                                                text.of(bout.call()))))),
                            Markdown.quote(text.of(rival.getKey()))))));
  }

  public String singleCall() {
    return single()
        .flatMap(
            call ->
                run.reply(call, Reply.Prose.class)
                    .map(
                        reply ->
                            AnswerText.section(
                                "One plain call, for comparison",
                                Markdown.join(
                                    Markdown.inline(
                                        "The panel: "
                                            + panelSize()
                                            + ". One call: "
                                            + size(call)
                                            + "."),
                                    text.quote(reply.text())))))
        .orElse("");
  }

  /** Such as "612 words · 22 calls · $0.06". */
  private String panelSize() {
    return size(
        run.deliberation().answer().orElse(""),
        CostText.of(run, call -> run.step(call).need(call) != Step.Need.ASIDE));
  }

  private String size(CallKey single) {
    return size(
        run.reply(single, Reply.Prose.class).map(Reply.Prose::text).orElse(""),
        CostText.of(run, single::equals));
  }

  private static String size(String answer, Bill bill) {
    return Words.count(Words.in(answer), "word")
        + " · "
        + Words.count(bill.calls(), "call")
        + " · "
        + bill.cost();
  }
}
