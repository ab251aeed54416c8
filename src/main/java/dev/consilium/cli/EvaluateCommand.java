package dev.consilium.cli;

import static java.util.Comparator.comparingInt;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.PanelRequest;
import dev.consilium.ResumeOptions;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.models.Bill;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.report.AnswerText;
import dev.consilium.report.CostText;
import dev.consilium.run.CallKey;
import dev.consilium.support.InputException;
import dev.consilium.support.Json;
import dev.consilium.support.Markdown;
import dev.consilium.support.TextFiles;
import dev.consilium.support.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code consult evaluate}: for maintainers, measures whether the panel beats plain calls. */
@Command(
    name = "evaluate",
    hidden = true,
    description =
        "Count the planted flaws that the panel, one call and the best of N calls each catch.")
final class EvaluateCommand implements Callable<Integer> {
  private record Case(String id, String problem, List<Pattern> flaws) {}

  private record Mark(int caught, int words, Bill bill) {
    static final Mark NONE = new Mark(0, 0, Bill.EMPTY);

    Mark plus(Mark other) {
      return new Mark(caught + other.caught, words + other.words, bill.plus(other.bill));
    }
  }

  @Parameters(
      paramLabel = "CASES",
      description = "JSON Lines, each with id, problem and flaws that have a pattern.")
  Path file = Path.of("");

  @Option(
      names = {"-e", "--experts"},
      paramLabel = "NAMES",
      description = "The panel.")
  String experts = ExpertCatalog.DEFAULT_SET;

  @Option(names = "--provider", paramLabel = "NAME", description = "The provider.")
  @Nullable String provider;

  @Option(
      names = "--best-of",
      paramLabel = "N",
      description = "Plain calls for each case, from 1 to 20 (default 3).")
  int tries = 3;

  private final Invocation invocation;

  EvaluateCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() throws InterruptedException {
    if (tries < 1 || tries > 20) {
      throw new InputException("--best-of cannot be " + tries + ": choose from 1 to 20.");
    }
    List<Case> cases = cases();
    ModelDownload.ifAgreed(invocation, provider);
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

  private List<Case> cases() {
    try {
      return TextFiles.read(file)
          .lines()
          .filter(line -> !line.isBlank())
          .map(
              line -> {
                JsonNode json = Json.treeOrMissing(line);
                List<String> patterns = json.path("flaws").findValuesAsText("pattern");
                if (patterns.isEmpty() || !json.path("problem").isTextual()) {
                  throw new InputException(
                      "Each line of "
                          + file
                          + " needs a problem and flaws with a pattern, unlike: "
                          + Words.excerpt(line, 60));
                }
                return new Case(
                    json.path("id").asText("?"),
                    json.path("problem").asText(),
                    patterns.stream()
                        .map(p -> Pattern.compile(p, Pattern.CASE_INSENSITIVE))
                        .toList());
              })
          .toList();
    } catch (IOException | PatternSyntaxException e) {
      throw new InputException(
          file + " could not be read as cases (" + Words.excerpt("" + e.getMessage(), 100) + ").",
          e);
    }
  }

  /** Empty if the panel gave no answer. */
  private Map<String, Mark> mark(Case each) {
    PanelRequest request = PanelRequest.of(each.problem()).experts(experts);
    Optional.ofNullable(provider).ifPresent(request::provider);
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
        StringUtils.split(answer).length,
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
