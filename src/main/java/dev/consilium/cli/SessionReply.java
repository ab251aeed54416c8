package dev.consilium.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.consilium.Consilium;
import dev.consilium.ResumeOptions;
import dev.consilium.models.Bill;
import dev.consilium.panel.PanelRun;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.steps.Conversation;
import dev.consilium.report.CallText;
import dev.consilium.report.CostText;
import dev.consilium.report.JsonReport;
import dev.consilium.run.RunListener;
import dev.consilium.sessions.Entry;
import dev.consilium.sessions.Origin;
import dev.consilium.support.InputException;
import dev.consilium.support.Json;
import dev.consilium.support.Words;
import java.util.Optional;

/** {@code consult ask --memory-session}: one call that has read the record. */
record SessionReply(Invocation invocation, boolean json) {
  int ask(String name, String message, String passage, RoomOptions options)
      throws InterruptedException {
    Consilium consilium = invocation.consilium();
    Terminal terminal = invocation.terminal();
    Entry turn = consilium.sessions().named(name).getLast();
    if (turn.isRoom()) {
      throw new InputException(
          "That session is a room: go on with consult join " + turn.id() + ".");
    }
    ModelDownload.ifAgreed(invocation, options.provider);
    PanelRun live =
        consilium
            .runs()
            .reply(
                turn.id(),
                message,
                passage,
                Origin.USER,
                new ResumeOptions(options.maxCost, options.provider, RunListener.NONE));
    try (OnInterrupt _ = new OnInterrupt(live::stop)) {
      PanelState run = RunProgress.await(terminal, live);
      Conversation.Exchange said = Conversation.of(run).getLast();
      Bill bill = CostText.of(run, said.call()::equals);
      terminal.tell(
          run.spec().label(said.call().speaker())
              + " · "
              + Words.count(bill.calls(), "call")
              + " · "
              + bill.cost());
      terminal.ifOutputIsLost(ResultOptions.howToExport(turn.id()));
      String lost = run.lost().get(said.call());
      if (json) {
        ObjectNode reply =
            Json.MAPPER
                .createObjectNode()
                .put("id", turn.id())
                .put("expert", run.spec().name(said.call().speaker()))
                .put("reply", said.reply().orElse(null))
                .put("error", lost);
        JsonReport.usage(reply.putObject("usage"), bill);
        terminal.print(reply);
      } else if (lost == null) {
        terminal.show(new CallText(run).of(said.call()));
      }
      Optional.ofNullable(lost).ifPresent(why -> terminal.tell("There is no reply. " + why));
      FixText.of(run).filter(_ -> lost != null).ifPresent(terminal::tell);
      return lost == null ? ExitStatus.ANSWERED : ExitStatus.FAILED;
    }
  }
}
