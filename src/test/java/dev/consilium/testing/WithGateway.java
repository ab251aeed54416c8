package dev.consilium.testing;

import static dev.consilium.testing.FakeGateway.KEY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A test whose only provider is a {@link FakeGateway} that it sets up. */
public abstract class WithGateway extends WithProvider {
  protected final FakeGateway gateway = new FakeGateway();

  @BeforeEach
  void setUpNothing() {
    use();
  }

  @AfterEach
  void closeGateway() {
    gateway.close();
  }

  /** A known service, by its usual key, at {@code root} of the gateway. */
  protected void service(String name, String root) {
    gateway.wantsKey();
    environment.put(name + "_API_KEY", KEY);
    environment.put(name + "_BASE_URL", gateway.url() + root);
  }

  /** The user's own connection {@code work}. */
  protected void own(String suffix, String value) {
    environment.put("CONSULT_CONNECTION_WORK_" + suffix, value);
  }

  protected static String priced(String id, String input, String output) {
    return "{'id':'%s','context_length':200000,'pricing':{'prompt':'%s','completion':'%s'},'architecture':{'input_modalities':['text']},'top_provider':{'max_completion_tokens':16000}}"
        .formatted(id, input, output);
  }

  /** Runs a whole panel of two experts, and returns its result. */
  protected JsonNode panel(String... arguments) {
    Printed printed = consult(ArrayUtils.addAll(arguments, "-e", "backend,database", "--json"));
    assertThat(printed.status()).as(printed.err()).isZero();
    assertThat(printed.json().path("answer").asText()).isEqualTo(Replies.ANSWER);
    assertThat(printed.out() + printed.err()).doesNotContain(KEY);
    return printed.json();
  }

  /** {@code dollars} is what the server would bill for one of the requests that it accepted. */
  protected void assertCost(JsonNode result, ToDoubleFunction<Asked> dollars) {
    assertThat(result.at("/usage/cost_usd").isNumber()).as("the cost is known").isTrue();
    assertThat(result.at("/usage/cost_usd").asDouble())
        .isCloseTo(gateway.accepted().stream().mapToDouble(dollars).sum(), within(2e-6));
  }

  /** Of the usual counts, at these prices for a million tokens. */
  protected static double at(double input, double output) {
    return (1000 * input + 200 * output) / 1e6;
  }

  /** Another process is refused nothing. */
  protected void assertRemembered(String... arguments) {
    List<Asked> refused = gateway.refused();
    assertThat(refused).isNotEmpty();
    panel(arguments);
    assertThat(gateway.refused()).hasSameSizeAs(refused);
  }
}
