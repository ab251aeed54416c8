package dev.consilium.cli;

import dev.consilium.Consilium;
import dev.consilium.RoomRequest;
import dev.consilium.Rooms;
import dev.consilium.attachments.Intake;
import dev.consilium.models.ModelFailure;
import dev.consilium.report.RoomText;
import dev.consilium.room.ExchangeResult;
import dev.consilium.room.RoomEvent;
import dev.consilium.room.RoomExchange;
import dev.consilium.room.RoomState;
import dev.consilium.support.InputException;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code consult join}. */
@Command(
    name = "join",
    description = "Reopen a transcript as a live room. Each line that you type is a message.")
final class JoinCommand implements Callable<Integer> {
  private static final Set<String> FAREWELLS = Set.of("/quit", "/leave", "/exit");

  @Parameters(paramLabel = "ID", description = "Such as chat/consult-3.")
  String id = "";

  @Mixin RoomOptions options;

  private final Invocation invocation;

  /** They go with the first message that the room takes. */
  private List<Intake> unsent = List.of();

  JoinCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Terminal terminal = invocation.terminal();
    Consilium consilium = invocation.consilium();
    RoomState room = consilium.rooms().room(id);
    var _ = options.request("checked before anything is typed");
    if (options.attachesInput()) {
      throw new InputException("A room reads its messages from standard input: give -a a file.");
    }
    unsent = options.read(invocation);
    ModelDownload.ifAgreed(invocation, options.provider);
    terminal.print(RoomText.transcript(room, consilium.sessions().linksTo(room.id())));
    FixText.of(room).ifPresent(terminal::tell);
    terminal.tell(
        "\nMention @an_expert (Tab completes), @everyone or @jam. /continue refills the budget, /handoff summarises, /quit leaves.");
    if (!unsent.isEmpty()) {
      terminal.tell("The attachments go with your next message.");
    }
    Supplier<Optional<String>> prompt =
        RoomPrompt.open(
            terminal,
            Stream.concat(
                    consilium.rooms().mentions().stream(),
                    Stream.of(Rooms.CONTINUE, Rooms.HANDOFF, "/quit"))
                .toList());
    int status = ExitStatus.ANSWERED;
    Iterator<String> lines =
        Stream.generate(prompt)
            .map(line -> line.orElse("/quit").strip())
            .takeWhile(line -> !FAREWELLS.contains(line))
            .iterator();
    terminal.ifOutputIsLost(ResultOptions.howToExport(room.id()));
    // A reply that cannot be shown is not worth paying for.
    while (terminal.canPrint() && lines.hasNext()) {
      String line = lines.next();
      status = Math.max(status, line.isEmpty() ? status : say(room.id(), line));
    }
    if (!unsent.isEmpty()) {
      terminal.tell("The attachments were not added, since no message went with them.");
    }
    return status;
  }

  private int say(String room, String message) {
    Terminal terminal = invocation.terminal();
    try {
      RoomRequest request = options.request(message);
      boolean attaches = !Rooms.isCommand(message);
      if (attaches) {
        unsent.forEach(request::attach);
      }
      RoomExchange live =
          invocation
              .consilium()
              .rooms()
              .say(
                  room,
                  request,
                  event -> {
                    if (event instanceof RoomEvent.Asked asked) {
                      asked.notes().forEach(terminal::tell);
                    }
                    if (event instanceof RoomEvent.Asked || RoomText.of(event).isEmpty()) {
                      RoomOptions.narrate(terminal, event);
                    } else {
                      terminal.print("\n" + RoomText.of(event));
                    }
                  });
      if (attaches) {
        unsent = List.of();
      }
      try (OnInterrupt _ = new OnInterrupt(live::stop)) {
        ExchangeResult result = live.await();
        result.unsaved().ifPresent(terminal::tell);
        FixText.of(result.room()).ifPresent(terminal::tell);
        return ExitStatus.of(result);
      }
    } catch (InputException | ModelFailure e) {
      terminal.tell(FixText.explain(e));
      return ExitStatus.BAD_INPUT;
    }
  }
}
