package dev.consilium.models.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.models.Connection;
import dev.consilium.models.Connections;
import dev.consilium.models.LanguageModel;
import dev.consilium.models.ModelRef;
import dev.consilium.models.Prompt;
import dev.consilium.settings.Settings;
import dev.consilium.support.Json;
import dev.consilium.testing.FakeProvider;
import dev.consilium.testing.WithProvider;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ConnectionsTest extends WithProvider {
  @Test
  void aNewRowIsAllThatAServiceInAKnownFormatNeeds() throws InterruptedException {
    Connection acme =
        Json.read(
            """
      {"id": "acme", "title": "Acme", "format": "openai", "defaultUrl": "%s/openai/v1", "urlVariable": "ACME_BASE_URL",
       "keyVariables": ["ACME_API_KEY"], "models": {"expert": "acme-small", "chair": "acme-large"}}"""
                .formatted(provider.url()),
            Connection.class);
    Settings settings =
        Settings.load(
            Map.of(
                "CONSULT_HOME", home.toString(), "ACME_API_KEY", FakeProvider.KEYS.get("openai")));
    provider.lists("models", 200, "'data':[{'id':'acme-large'},{'id':'acme-small'}]");
    try (Network network = new Network(settings)) {
      HostedModels models = new HostedModels(new Connections(List.of(acme)), settings, network);
      ModelRef chair = acme.model(models.usual(acme).chair());
      String reply =
          models
              .open(chair)
              .complete(
                  new Prompt(
                      "System",
                      List.of(new Prompt.Text("Shard?")),
                      "<task step=\"turn\" expert=\"x\">",
                      null),
                  100,
                  new LanguageModel.Listener() {});

      assertThat(acme.isSetUp(settings)).isTrue();
      assertThat(reply).isEqualTo("A quick take from x.");
      assertThat(provider.asked().getFirst().model()).isEqualTo("acme-large");
      assertThat(models.traits(chair).isFree()).isFalse();
    }
  }

  @Test
  void aKeyIsKnownByItsLongestPrefix() {
    assertThat(
            Stream.of("sk-ant-1", "sk-proj-1", "AIza1", "sk-or-v1-1", "gsk_1", "other")
                .map(key -> Connections.KNOWN.ofKey(key).map(Connection::id).orElse("")))
        .containsExactly("anthropic", "openai", "google", "openrouter", "groq", "");
  }
}
