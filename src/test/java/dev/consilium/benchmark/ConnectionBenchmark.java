package dev.consilium.benchmark;

import dev.consilium.Consilium;
import dev.consilium.RoomRequest;
import dev.consilium.testing.FakeGateway;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A company's proxy, whose second list gives each model's price and context. */
final class ConnectionBenchmark {
  private ConnectionBenchmark() {}

  static void run(Path folder) throws Exception {
    for (int models : new int[] {10, 3000}) {
      try (FakeGateway gateway = new FakeGateway()) {
        gateway.lists("/v1", each(models, "{'id':'maker/model-%d'}"));
        String facts =
            each(
                models,
                "{'model_name':'maker/model-%d','model_info':{'max_input_tokens':200000,'input_cost_per_token':1e-7,'output_cost_per_token':5e-7}}");
        gateway.page("/model/info", _ -> "{'data':[" + facts + "]}");
        Map<String, String> environment =
            Bench.unlimited(
                new HashMap<>(
                    Map.of(
                        "CONSULT_HOME",
                        folder.resolve("gateway" + models).toString(),
                        "CONSULT_CONNECTION_WORK_URL",
                        gateway.url() + "/v1",
                        "CONSULT_CONNECTION_WORK_KEY",
                        FakeGateway.KEY,
                        "CONSULT_CONNECTION_WORK_MODEL",
                        "maker/model-7")));
        time(environment, " with a list of %,d models".formatted(models));
      }
    }
  }

  private static void time(Map<String, String> environment, String size) throws Exception {
    try (Interfaces all = Interfaces.open(environment)) {
      Consilium api = all.api();
      String question = "@database is this safe?";
      all.time(
          "Ask" + size,
          () -> api.rooms().ask(RoomRequest.of(question)).await(),
          List.of("ask", question),
          "egghead_consult",
          Map.of("question", question));
      all.time(
          "Check a connection" + size,
          () -> api.setup().check(api.setup().ready().getFirst(), Map.of()),
          List.of("--status", "--check"));
    }
  }

  private static String each(int count, String entry) {
    return IntStream.range(0, count).mapToObj(entry::formatted).collect(Collectors.joining(","));
  }
}
