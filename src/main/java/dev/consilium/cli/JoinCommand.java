package dev.consilium.cli;

import dev.consilium.Consilium;
import dev.consilium.Rooms;
import dev.consilium.models.ModelFailure;
import dev.consilium.report.RoomText;
import dev.consilium.room.ExchangeResult;
import dev.consilium.room.RoomEvent;
import dev.consilium.room.RoomExchange;
import dev.consilium.room.RoomState;
import dev.consilium.support.InputException;
import java.util.Iterator;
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

  JoinCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() throws InterruptedException {
    Terminal terminal = invocation.terminal();
    Consilium consilium = invocation.consilium();
    RoomState room = consilium.rooms().room(id);
    var _ = options.request("checked before anything is typed");
    ModelDownload.ifAgreed(invocation, options.provider);
    terminal.print(RoomText.transcript(room, consilium.sessions().linksTo(room.id())));
    FixText.of(room).ifPresent(terminal::tell);
    terminal.tell(
        "\nMention @an_expert (Tab completes), @everyone or @jam. /continue refills the budget, /handoff summarises, /quit leaves.");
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
    return status;
  }

  private int say(String room, String message) {
    Terminal terminal = invocation.terminal();
    try {
      RoomExchange live =
          invocation
              .consilium()
              .rooms()
              .say(
                  room,
                  options.request(message),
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
