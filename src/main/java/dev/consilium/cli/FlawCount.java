package dev.consilium.cli;

import static java.util.Comparator.comparingInt;

import dev.consilium.PanelRequest;
import dev.consilium.ResumeOptions;
import dev.consilium.models.Bill;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.report.AnswerText;
import dev.consilium.report.CostText;
import dev.consilium.run.CallKey;
import dev.consilium.support.Markdown;
import dev.consilium.support.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Counts the planted flaws that the panel, one call and the best of several calls mention. */
record FlawCount(Invocation invocation, Function<Case, PanelRequest> requests, int tries) {

  private record Mark(int caught, int words, Bill bill) {
    static final Mark NONE = new Mark(0, 0, Bill.EMPTY);

    Mark plus(Mark other) {
      return new Mark(caught + other.caught, words + other.words, bill.plus(other.bill));
    }
  }

  int run(List<Case> cases) {
    Map<String, Mark> totals = new LinkedHashMap<>();
    int planted = 0;
    int failed = 0;
    invocation
        .terminal()
        .print(
            "| Case | Method | Flaws caught | Words | Calls | Tokens | Cost |\n|---|---|---|---|---|---|---|");
    for (Case each : cases) {
      Map<String, Mark> marks = mark(each);
      planted += marks.isEmpty() ? 0 : each.flaws().size();
      failed += marks.isEmpty() ? 1 : 0;
      marks.forEach(
          (method, mark) -> {
            print(each.id(), method, mark, each.flaws().size());
            totals.merge(method, mark, Mark::plus);
          });
    }
    int flaws = planted;
    totals.forEach((method, mark) -> print("all", method, mark, flaws));
    return failed == 0 ? ExitStatus.ANSWERED : ExitStatus.FAILED;
  }

  /** Empty if the panel gave no answer. */
  private Map<String, Mark> mark(Case each) {
    PanelRequest request = requests.apply(each);
    PanelState run =
        invocation.consilium().consult(request, new RunProgress(invocation.terminal())).await();
    FixText.of(run).ifPresent(invocation.terminal()::tell);
    if (!run.status().isAnswered()) {
      invocation
          .terminal()
          .print(
              "| "
                  + Markdown.inline(each.id())
                  + " | panel | failed: "
                  + Markdown.inline(run.reason())
                  + " | | | | |");
      return Map.of();
    }
    Mark panel = mark(each, AnswerText.of(run), run.bill());
    List<Mark> singles = new ArrayList<>();
    for (int i = 0; i < tries; i++) {
      PanelState after =
          invocation.consilium().runs().compare(run.spec().id(), ResumeOptions.AS_BEFORE).await();
      CallKey call = after.steering().asides().getLast().call();
      singles.add(
          mark(
              each,
              after.reply(call, Reply.Prose.class).map(Reply.Prose::text).orElse(""),
              CostText.of(after, call::equals)));
    }
    // Chosen with the patterns in hand, which no user could do: an upper bound for sampling.
    Mark best = Collections.max(singles, comparingInt(Mark::caught));
    Map<String, Mark> marks = new LinkedHashMap<>();
    marks.put("panel", panel);
    marks.put("one call", singles.getFirst());
    marks.put(
        "best of " + tries,
        new Mark(
            best.caught(), best.words(), singles.stream().reduce(Mark.NONE, Mark::plus).bill()));
    return marks;
  }

  private static Mark mark(Case each, String answer, Bill bill) {
    return new Mark(
        (int) each.flaws().stream().filter(flaw -> flaw.matcher(answer).find()).count(),
        Words.in(answer),
        bill);
  }

  private void print(String id, String method, Mark mark, int flaws) {
    Bill bill = mark.bill();
    invocation
        .terminal()
        .print(
            "| %s | %s | %d of %d | %d | %d | %d | %s |"
                .formatted(
                    Markdown.inline(id),
                    method,
                    mark.caught(),
                    flaws,
                    mark.words(),
                    bill.calls(),
                    bill.usage().input() + bill.usage().output(),
                    bill.cost()));
  }
}
