package dev.consilium.cli;

import dev.consilium.Consilium;
import dev.consilium.models.ModelFailure;
import dev.consilium.support.InputException;
import dev.consilium.support.LimitException;
import dev.consilium.support.Words;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.Map;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Parses arguments, and turns every failure into one sentence and an exit status. */
public final class Cli {
  private Cli() {}

  public static int run(
      List<String> arguments, Map<String, String> environment, Terminal terminal) {
    StringWriter help = new StringWriter();
    try (Invocation invocation = new Invocation(environment, terminal)) {
      CommandLine command =
          new CommandLine(new ConsultCommand(invocation))
              .addSubcommand(new ResumeCommand(invocation))
              .addSubcommand(new SessionsCommand(invocation))
              .addSubcommand(new DecideCommand(invocation))
              .addSubcommand(new DecisionsCommand(invocation))
              .addSubcommand(new ExportCommand(invocation))
              .addSubcommand(new SentCommand(invocation))
              .addSubcommand(new AskCommand(invocation))
              .addSubcommand(new JoinCommand(invocation))
              .addSubcommand(new McpCommand(invocation))
              .addSubcommand(new RestoreCommand(invocation))
              .addSubcommand(new CompletionCommand(invocation))
              .addSubcommand(new EvaluateCommand(invocation))
              .setCaseInsensitiveEnumValuesAllowed(true)
              .registerConverter(Double.class, Cli::dollars)
              // A problem may well start with "@Transactional".
              .setExpandAtFiles(false)
              .setAllowSubcommandsAsOptionParameters(true)
              .setExecutionStrategy(Cli::execute)
              .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
              .setOut(new PrintWriter(help))
              .setParameterExceptionHandler(
                  (e, _) -> report(terminal, misuse(e), ExitStatus.BAD_INPUT))
              .setExecutionExceptionHandler((e, _, _) -> failure(terminal, e));

      command.getCommandSpec().version("Consilium " + Consilium.version());
      int status = command.execute(arguments.toArray(String[]::new));
      if (!help.getBuffer().isEmpty()) {
        terminal.print(help.toString().stripTrailing());
      }
      boolean answered = status == ExitStatus.ANSWERED || status == ExitStatus.PARTIAL;
      return terminal.reportLostOutput() && answered ? ExitStatus.FAILED : status;
    }
  }

  /** An option before a subcommand would be dropped, and it may be a provider or a cap. */
  private static int execute(CommandLine.ParseResult parsed) {
    for (CommandLine.Model.OptionSpec option : parsed.matchedOptions()) {
      if (parsed.hasSubcommand() && !option.usageHelp() && !option.versionHelp()) {
        throw new ParameterException(
            parsed.commandSpec().commandLine(),
            "Put "
                + option.longestName()
                + " after "
                + parsed.subcommand().commandSpec().name()
                + ", not before it");
      }
    }
    return new CommandLine.RunLast().execute(parsed);
  }

  private static Double dollars(String text) {
    if (!text.matches("\\$?\\d*\\.?\\d+")) {
      throw new CommandLine.TypeConversionException("give dollars, such as 2.50");
    }
    return Double.valueOf(text.replace("$", ""));
  }

  private static String misuse(ParameterException e) {
    if (e instanceof UnmatchedArgumentException unmatched) {
      String word = Words.excerpt(unmatched.getUnmatched().getFirst(), 40);
      if (!unmatched.isUnknownOption()) {
        return "\""
            + word
            + "\" was not expected here: put the problem in quotes after -p, or see consult --help.";
      }
      return "There is no option " + word + ": see consult --help.";
    }
    return Words.excerpt("" + e.getMessage(), 200) + ": see consult --help.";
  }

  private static int failure(Terminal terminal, Exception e) {
    if (e instanceof InputException || e instanceof ModelFailure) {
      return report(terminal, FixText.explain(e), ExitStatus.BAD_INPUT);
    }
    if (e instanceof InvalidPathException path) {
      return report(
          terminal,
          "\""
              + Words.excerpt(path.getInput(), 60)
              + "\" cannot be a path on this system: check it.",
          ExitStatus.BAD_INPUT);
    }
    if (!(e instanceof LimitException)) {
      LoggerFactory.getLogger(Cli.class).error("The command failed", e);
    }
    return report(terminal, FixText.explain(e), ExitStatus.FAILED);
  }

  private static int report(Terminal terminal, String message, int status) {
    terminal.tell(message);
    return status;
  }
}
