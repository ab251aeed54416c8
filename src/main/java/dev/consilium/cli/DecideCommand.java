package dev.consilium.cli;

import static java.util.Objects.requireNonNullElse;

import dev.consilium.DecisionRequest;
import dev.consilium.Decisions;
import dev.consilium.Runs;
import dev.consilium.report.NotesText;
import dev.consilium.sessions.Decision;
import dev.consilium.sessions.DecisionStatus;
import dev.consilium.support.InputException;
import dev.consilium.support.Markdown;
import dev.consilium.support.Words;
import java.time.LocalDate;
import java.time.Period;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code consult decide}. */
@Command(name = "decide", description = "Record what became of a decision.")
final class DecideCommand implements Runnable {
  private static final Pattern AHEAD = Pattern.compile("(?i)(\\d{1,3}) ?([dwmy])[a-z]*");

  @Parameters(
      index = "0",
      paramLabel = "ID",
      description = "A run's id, or a session's id or name.")
  String id = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "STATUS",
      description = "proposed, accepted, overridden or superseded.")
  @Nullable DecisionStatus status;

  @Option(
      names = "--note",
      paramLabel = "TEXT",
      description = "Why; for overridden, also what was done instead.")
  @Nullable String note;

  @Option(
      names = "--by",
      paramLabel = "NAMES",
      description = "Who decided (default: your name in Git).")
  @Nullable String deciders;

  @Option(
      names = "--look-again",
      paramLabel = "WHEN",
      description = "A date such as 2027-06-30, a time from now such as 3m or 6w, or never.")
  @Nullable String lookAgain;

  @Option(
      names = "--supersedes",
      paramLabel = "ID|FILE",
      description = "The earlier decision, or its record.")
  @Nullable String supersedes;

  @Option(
      names = "--checked",
      paramLabel = "N",
      description = "Assumption number N has been found to hold; repeat it for each.")
  List<Integer> checked = new ArrayList<>();

  private final Invocation invocation;

  DecideCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public void run() {
    Decisions decisions = invocation.consilium().decisions();
    Decision decision = decisions.get(id);
    String run = decision.entry().id();
    // A wrong number should show before anything is recorded.
    checked.forEach(number -> Runs.assumption(invocation.consilium().run(run), number));
    if (Stream.of(status, note, deciders, lookAgain, supersedes).anyMatch(Objects::nonNull)) {
      DecisionRequest request =
          DecisionRequest.of(requireNonNullElse(status, decision.disposition().status()));
      Optional.ofNullable(note).ifPresent(request::note);
      Optional.ofNullable(deciders).ifPresent(request::deciders);
      Optional.ofNullable(supersedes).ifPresent(request::supersedes);
      Optional.ofNullable(lookAgain).map(DecideCommand::date).ifPresent(request::lookAgain);
      decisions.decide(run, request);
    }
    checked.forEach(number -> decisions.check(run, number, true));
    invocation
        .terminal()
        .show(
            Markdown.join(
                DecisionsCommand.heading(decisions.get(run)),
                new NotesText(invocation.consilium().run(run).lastAnswered().orElseThrow())
                    .numberedAssumptions()));
  }

  private static Optional<LocalDate> date(String typed) {
    Matcher ahead = AHEAD.matcher(typed.strip());
    try {
      return typed.equalsIgnoreCase("never")
          ? Optional.empty()
          : Optional.of(
              ahead.matches()
                  ? LocalDate.now(ZoneId.systemDefault())
                      .plus(Period.parse("P" + ahead.group(1) + ahead.group(2)))
                  : LocalDate.parse(typed.strip()));
    } catch (DateTimeParseException e) {
      throw new InputException(
          "--look-again cannot be \""
              + Words.excerpt(typed, 30)
              + "\": give a date such as 2027-06-30, a time such as 3m, or never.",
          e);
    }
  }
}
