package dev.consilium.cli;

import dev.consilium.Consilium;
import dev.consilium.mcp.ToolServer;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** {@code consult mcp}. */
@Command(
    name = "mcp",
    description = "Serve the Model Context Protocol on standard input and output.")
final class McpCommand implements Callable<Integer> {
  private final Invocation invocation;

  McpCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() throws IOException {
    Consilium consilium = invocation.consilium();
    Runtime.getRuntime().addShutdownHook(new Thread(consilium::close, "close"));
    ToolServer.serve(consilium, invocation.terminal().in(), invocation.terminal().rawOut());
    return ExitStatus.ANSWERED;
  }
}
