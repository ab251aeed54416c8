package dev.consilium.cli;

import static java.util.Objects.requireNonNullElse;

import dev.consilium.Consilium;
import dev.consilium.PanelRequest;
import dev.consilium.ResumeOptions;
import dev.consilium.models.Bill;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.panel.Step;
import dev.consilium.panel.steps.Judge;
import dev.consilium.panel.steps.Steps;
import dev.consilium.report.AnswerText;
import dev.consilium.report.OutcomeText;
import dev.consilium.support.InputException;
import dev.consilium.support.Markdown;
import dev.consilium.support.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.Stream;

/** Has the printed answer to each case judged against two rivals, and prints the tally. */
record BlindTrial(Invocation invocation, Function<Case, PanelRequest> requests, int atOnce) {
  private static final List<Step> RIVALS = List.of(Steps.SINGLE, Steps.SELF_EDIT);

  /** How the panel fared against one rival. */
  private record Tally(int won, int judged, int rivalWords) {
    Tally plus(Tally other) {
      return new Tally(won + other.won, judged + other.judged, rivalWords + other.rivalWords);
    }

    String preferred() {
      return won + " of " + judged + (judged > 2 ? " (" + 100 * won / judged + "%)" : "");
    }
  }

  private record Row(String name, String run, Tally single, Tally selfEdit, int words, Bill bill) {
    Row plus(Row other) {
      return new Row(
          "all",
          "",
          single.plus(other.single),
          selfEdit.plus(other.selfEdit),
          words + other.words,
          bill.plus(other.bill));
    }

    boolean isWhole() {
      return single.judged() + selfEdit.judged() == 2 * RIVALS.size();
    }

    List<String> cells() {
      return List.of(
          name,
          run,
          single.preferred(),
          selfEdit.preferred(),
          Words.number(words),
          Words.number(single.rivalWords()),
          Words.number(selfEdit.rivalWords()),
          bill.cost());
    }
  }

  int run(List<Case> cases) throws InterruptedException {
    Consilium consilium = invocation.consilium();
    // Bad set-up is then an error of the command, and not of each case.
    var _ = consilium.estimate(requests.apply(cases.getFirst()));
    invocation
        .terminal()
        .print(
            Markdown.table(
                List.of(
                    "Case",
                    "Run",
                    "Preferred to one call",
                    "To the self-edited call",
                    "Words",
                    "One call's",
                    "Self-edited",
                    "Cost"),
                Stream.empty()));
    List<Row> rows = new ArrayList<>();
    ExecutorService pool =
        Executors.newFixedThreadPool(atOnce, Thread.ofPlatform().daemon().factory());
    try {
      List<Future<Row>> trials =
          cases.stream().map(each -> pool.submit(() -> trial(consilium, each))).toList();
      for (int i = 0; i < cases.size(); i++) {
        try {
          rows.add(trials.get(i).get());
          print(rows.getLast().cells());
        } catch (ExecutionException e) {
          print(
              List.of(
                  Markdown.inline(cases.get(i).id()),
                  "",
                  "failed: "
                      + Markdown.inline("" + requireNonNullElse(e.getCause(), e).getMessage()),
                  "",
                  "",
                  "",
                  "",
                  ""));
        }
      }
    } finally {
      pool.shutdownNow();
    }
    rows.stream().reduce(Row::plus).filter(_ -> cases.size() > 1).ifPresent(this::printTotal);
    return rows.size() < cases.size()
        ? ExitStatus.FAILED
        : rows.stream().allMatch(Row::isWhole) ? ExitStatus.ANSWERED : ExitStatus.PARTIAL;
  }

  private Row trial(Consilium consilium, Case each) {
    PanelState answered = consilium.consult(requests.apply(each)).await();
    String id = answered.spec().id();
    if (!answered.status().isAnswered()) {
      throw new InputException(id + " has no answer. " + answered.reason());
    }
    invocation.terminal().tell(each.id() + ": answered as " + id + ", and now being judged");
    PanelState run = consilium.runs().judge(id, ResumeOptions.AS_BEFORE).await();
    run.lost()
        .forEach(
            (call, why) ->
                invocation
                    .terminal()
                    .tell(
                        each.id()
                            + ": "
                            + OutcomeText.describe(run.spec(), call)
                            + " was lost. "
                            + why));
    return new Row(
        Markdown.inline(each.id()),
        id,
        tally(run, Steps.SINGLE),
        tally(run, Steps.SELF_EDIT),
        Words.in(AnswerText.of(answered)),
        run.bill());
  }

  private static Tally tally(PanelState run, Step rival) {
    List<Judge.Bout> bouts =
        Steps.JUDGE.bouts(run).stream().filter(bout -> rival.is(bout.rival())).toList();
    List<Boolean> results = bouts.stream().flatMap(bout -> bout.panelWon(run).stream()).toList();
    return new Tally(
        Collections.frequency(results, true),
        results.size(),
        run.reply(bouts.getFirst().rival(), Reply.Prose.class)
            .map(reply -> Words.in(reply.text()))
            .orElse(0));
  }

  private void printTotal(Row all) {
    print(new Row("all", "", all.single(), all.selfEdit(), all.words(), all.bill()).cells());
    if (all.selfEdit().rivalWords() > 0) {
      invocation
          .terminal()
          .print(
              String.format(
                  Locale.US,
                  "%nThe panel printed %.2f times the self-edited call's words. Each pair was judged in both orders, by a model.",
                  (double) all.words() / all.selfEdit().rivalWords()));
    }
  }

  private void print(List<String> cells) {
    invocation.terminal().print("| " + String.join(" | ", cells) + " |");
  }
}
