package dev.consilium.cli;

import dev.consilium.RoomRequest;
import dev.consilium.models.NoProviderException;
import dev.consilium.report.RoomText;
import dev.consilium.room.ExchangeResult;
import dev.consilium.room.RoomEvent;
import dev.consilium.room.RoomExchange;
import dev.consilium.support.InputException;
import dev.consilium.support.Json;
import dev.consilium.support.Words;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code consult ask}. */
@Command(
    name = "ask",
    description = "A quick consultation with no vote, or one reply in a session.")
final class AskCommand implements Callable<Integer> {
  @Parameters(
      arity = "0..*",
      paramLabel = "QUESTION",
      description = "The question; - reads it from standard input.")
  List<String> words = new ArrayList<>();

  @Option(
      names = "--memory-session",
      paramLabel = "NAME",
      description = "Ask the chair of this session or run, or its @expert, in one call.")
  @Nullable String session;

  @Option(
      names = "--about",
      paramLabel = "TEXT",
      description = "With --memory-session, the passage that you are asking about.")
  String passage = "";

  @Mixin RoomOptions options;

  @Option(names = "--json", description = "Print the result as one JSON object.")
  boolean json;

  private final Invocation invocation;

  AskCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Terminal terminal = invocation.terminal();
    if (session != null) {
      if (!options.attachments.isEmpty()) {
        throw new InputException(
            "One reply takes no new attachments: give them to the panel, with consult -p and --memory-session.");
      }
      return new SessionReply(invocation, json).ask(session, question(), passage, options);
    }
    if (!passage.isEmpty()) {
      throw new InputException("--about goes with --memory-session.");
    }
    RoomRequest request = options.request(question());
    options.read(invocation).forEach(request::attach);
    ModelDownload.ifAgreed(invocation, options.provider);
    RoomExchange live;
    try {
      live =
          invocation
              .consilium()
              .rooms()
              .ask(
                  request,
                  event -> {
                    // The result repeats them, but by then what was left out has been paid for.
                    if (event instanceof RoomEvent.Asked asked && !asked.attachments().isEmpty()) {
                      asked.notes().forEach(terminal::tell);
                    }
                    RoomOptions.narrate(terminal, event);
                  });
    } catch (NoProviderException e) {
      if (json) {
        terminal.print(Json.MAPPER.createObjectNode().put("error", NoProviderException.CODE));
      }
      throw new InputException(NoProviderException.CODE + ": " + FixText.explain(e), e);
    }
    try (OnInterrupt _ = new OnInterrupt(live::stop)) {
      ExchangeResult result = live.await();
      terminal.tell(
          Words.count(result.room().bill().calls(), "call") + " · " + result.room().bill().cost());
      terminal.ifOutputIsLost(
          result.unsaved().isEmpty()
              ? ResultOptions.howToExport(result.room().id())
              : RoomText.of(result));
      if (json) {
        terminal.print(RoomText.json(result, result.room()));
      } else {
        terminal.show(RoomText.of(result));
      }
      FixText.of(result.room()).ifPresent(terminal::tell);
      return ExitStatus.of(result);
    }
  }

  /** In {@code -a schema.sql "Is it safe?"} the option has taken the question too. */
  private String typed() {
    if (!words.isEmpty()) {
      return String.join(" ", words);
    }
    if (options.attachments.size() < 2 || new File(options.attachments.getLast()).exists()) {
      throw new InputException("The question is missing: consult ask \"QUESTION\" [-a FILE...].");
    }
    return options.attachments.removeLast();
  }

  /** Piped text goes into the question, where it helps to decide who is woken. */
  private String question() throws IOException, InterruptedException {
    String typed = typed();
    if (options.attachesInput()) {
      if (typed.equals(StandardInput.DASH)) {
        throw new InputException(
            "Standard input can be read only once: give - to either the question or -a.");
      }
      return typed;
    }
    if (typed.equals(StandardInput.DASH)) {
      return StandardInput.textOrInput(invocation, typed);
    }
    Optional<String> piped = StandardInput.offeredText(invocation);
    piped.ifPresent(
        text ->
            invocation
                .terminal()
                .tell(
                    "Standard input ("
                        + Words.count(text.lines().count(), "line")
                        + ") is added to the question."));
    return typed + piped.map(text -> "\n\n" + text).orElse("");
  }
}
