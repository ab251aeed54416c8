package dev.consilium.cli;

import dev.consilium.RoomRequest;
import dev.consilium.attachments.Intake;
import dev.consilium.report.RoomText;
import dev.consilium.room.RoomEvent;
import dev.consilium.support.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What {@code ask} and {@code join} share. */
final class RoomOptions {
  @Option(
      names = "--timeout",
      paramLabel = "S",
      description = "Seconds to wait for replies (default 120 for ask).")
  @Nullable Long timeout;

  @Option(
      names = "--round-budget",
      paramLabel = "N",
      description = "The most turns, from 1 to 50 (default 10).")
  long budget = 10;

  @Option(
      names = "--provider",
      paramLabel = "NAME",
      description = "A connection (see --status); local downloads a model.")
  @Nullable String provider;

  @Option(
      names = "--max-cost",
      paramLabel = "USD",
      description = "The cap for the whole room (default 5).")
  @Nullable Double maxCost;

  // Not paths, since the last may turn out to be the question.
  @Option(
      names = {"-a", "--attachments"},
      arity = "1..*",
      paramLabel = "FILE",
      description = "Text, documents, images or folders for the experts to read.")
  List<String> attachments = new ArrayList<>();

  boolean attachesInput() {
    return attachments.contains(StandardInput.DASH)
        || attachments.contains(StandardInput.PATH.toString());
  }

  /** Reads standard input only if it is named. */
  List<Intake> read(Invocation invocation) throws IOException, InterruptedException {
    if (attachments.isEmpty()) {
      return List.of();
    }
    return new CommandIntake(invocation)
        .read(attachments.stream().map(Path::of).toList(), !attachesInput());
  }

  RoomRequest request(String text) {
    RoomRequest request = RoomRequest.of(text).roundBudget(budget);
    Optional.ofNullable(timeout).ifPresent(request::timeout);
    Optional.ofNullable(provider).ifPresent(request::provider);
    Optional.ofNullable(maxCost).ifPresent(request::maxCost);
    return request;
  }

  /** Who was woken and why, and how each turn ended. */
  static void narrate(Terminal terminal, RoomEvent event) {
    if (event instanceof RoomEvent.Asked asked) {
      RoomText.attached(asked).ifPresent(terminal::tell);
      asked.woken().forEach(woken -> terminal.tell("Woke " + woken.expert() + ": " + woken.why()));
    } else if (event instanceof RoomEvent.Spoke spoke) {
      terminal.tell(spoke.expert() + " " + Words.lower(spoke.turn()).replace("cut_", "was cut "));
    }
  }
}
