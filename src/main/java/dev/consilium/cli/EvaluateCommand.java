package dev.consilium.cli;

import dev.consilium.PanelRequest;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.support.InputException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code consult evaluate}: measures whether the panel beats single calls of the same model. */
@Command(
    name = "evaluate",
    description = "Compare the panel with one call, by planted flaws or by a blind judge.")
final class EvaluateCommand implements Callable<Integer> {

  @Parameters(
      paramLabel = "CASES",
      description =
          "JSON Lines, each with id, problem and, without --judge, flaws that have a pattern.")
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

  @Option(
      names = "--judge",
      description =
          "Have the chair's model judge the answer blind against one call, and against that call's own edit.")
  boolean judge;

  @Option(
      names = "--at-once",
      paramLabel = "N",
      description = "With --judge, the cases to run side by side, from 1 (the default) to 20.")
  int atOnce = 1;

  private final Invocation invocation;

  EvaluateCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() throws InterruptedException {
    if (tries < 1 || tries > 20) {
      throw new InputException("--best-of cannot be " + tries + ": choose from 1 to 20.");
    }
    if (atOnce < 1 || atOnce > 20) {
      throw new InputException("--at-once cannot be " + atOnce + ": choose from 1 to 20.");
    }
    List<Case> cases = Case.in(file, !judge);
    // A bad case should show before the others are paid for.
    cases.forEach(this::request);
    ModelDownload.ifAgreed(invocation, provider);
    return judge
        ? new BlindTrial(invocation, this::request, atOnce).run(cases)
        : new FlawCount(invocation, this::request, tries).run(cases);
  }

  private PanelRequest request(Case each) {
    PanelRequest request = PanelRequest.of(each.problem()).experts(experts);
    Optional.ofNullable(provider).ifPresent(request::provider);
    each.repository().ifPresent(request::repository);
    each.range().ifPresent(request::diff);
    return request;
  }
}
