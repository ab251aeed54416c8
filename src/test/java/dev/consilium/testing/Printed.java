package dev.consilium.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.cli.Cli;
import dev.consilium.cli.Terminal;
import dev.consilium.support.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.List;
import java.util.Map;

/** What one run of the command printed. */
public record Printed(int status, String out, String err) {
  public static Printed by(Map<String, String> environment, String input, String... arguments) {
    return by(environment, new ByteArrayInputStream(input.getBytes(UTF_8)), arguments);
  }

  public static Printed by(
      Map<String, String> environment, InputStream input, String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal = new Terminal(input, out, err, () -> false);
    int status = Cli.run(List.of(arguments), environment, terminal);
    return new Printed(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  public JsonNode json() {
    return Json.read(out, JsonNode.class);
  }
}
