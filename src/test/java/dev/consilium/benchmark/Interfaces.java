package dev.consilium.benchmark;

import dev.consilium.Consilium;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** The Java API, the command and an MCP server, on one home. */
record Interfaces(Consilium api, Map<String, String> environment, McpClient mcp)
    implements AutoCloseable {
  static Interfaces open(Map<String, String> environment) throws IOException {
    return new Interfaces(Consilium.open(environment), environment, McpClient.start(environment));
  }

  /** Of a feature that MCP lacks. */
  void time(String feature, Callable<?> call, List<String> command) throws Exception {
    Bench.row(feature, "API %s; command %s", Bench.timed(call), timed(command));
  }

  void time(
      String feature, Callable<?> call, List<String> command, String tool, Map<String, ?> arguments)
      throws Exception {
    Bench.row(
        feature,
        "API %s; command %s; MCP %s",
        Bench.timed(call),
        timed(command),
        Bench.timed(() -> mcp.call(tool, arguments)));
  }

  private String timed(List<String> command) throws Exception {
    return Bench.timed(() -> Bench.run(environment, command.toArray(String[]::new)));
  }

  @Override
  public void close() {
    mcp.close();
    api.close();
  }
}
