package dev.consilium.report;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.consilium.models.Bill;
import dev.consilium.panel.PanelState;
import dev.consilium.support.Json;
import java.util.List;

/** The JSON that scripts read. Its fields are the components of {@link RunJson}, in snake case. */
public final class JsonReport {
  private static final ObjectMapper MAPPER =
      Json.MAPPER
          .rebuild()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  record SessionJson(String session, List<RunJson> runs) {}

  private JsonReport() {}

  public static ObjectNode of(PanelState run) {
    return tree(RunJson.of(run));
  }

  static ObjectNode ofSession(String title, List<PanelState> runs) {
    return tree(new SessionJson(title, runs.stream().map(RunJson::of).toList()));
  }

  /** Adds a bill's fields to {@code json}. */
  public static ObjectNode usage(ObjectNode json, Bill bill) {
    return json.setAll(tree(UsageJson.of(bill)));
  }

  static ObjectNode tree(Record value) {
    return MAPPER.valueToTree(value);
  }
}
