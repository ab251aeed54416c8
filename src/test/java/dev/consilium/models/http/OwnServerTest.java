package dev.consilium.models.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.Consilium;
import dev.consilium.PanelRequest;
import dev.consilium.Setup;
import dev.consilium.testing.Asked;
import dev.consilium.testing.WithProvider;
import org.junit.jupiter.api.Test;

class OwnServerTest extends WithProvider {
  private static final String REMOTE =
      "{'name':'big:latest','remote_host':'https://models.example:443'}";

  @Test
  void aRemoteOllamaModelIsNeverPickedOrOffered() {
    use("ollama");
    environment.put("LMSTUDIO_URL", provider.url() + "/openai/v1");
    provider.lists("tags", 200, "'models':[" + REMOTE + ",{'name':'pulled:latest'}]");
    provider.lists("models", 200, "'data':[{'id':'big:120b-cloud'}]");
    assertThat(consult().status()).isZero();
    assertThat(provider.asked()).extracting(Asked::model).containsOnly("pulled:latest");

    try (Consilium consilium = Consilium.open(environment)) {
      assertThat(consilium.setup().findServers())
          .flatExtracting(Setup.Server::models)
          .containsExactly("pulled:latest");
    }
    provider.lists("tags", 200, "'models':[" + REMOTE + "]");
    assertThat(consult().err()).contains("big:latest", "models.example", "OLLAMA_MODEL");
  }

  @Test
  void ollamasOwnListIsReadEvenBesideOneInOpenAisShape() {
    use("ollama");
    provider.lists("tags", 200, "'models':[" + REMOTE + "],'data':[{'id':'big:latest'}]");

    assertThat(consult().err()).contains("big:latest runs at models.example");
    assertThat(provider.asked()).isEmpty();
  }

  @Test
  void aRemoteModelIsKnownThroughOllamasImitationOfOpenAi() {
    useKeylessOpenAi();
    provider.lists("models", 200, "'data':[{'id':'big:latest'}]");
    provider.lists("tags", 200, "'models':[" + REMOTE + "]");
    assertThat(consult().err()).contains("big:latest runs at models.example", "OPENAI_MODEL");
    assertThat(provider.asked()).isEmpty();

    environment.put("OPENAI_MODEL", "big");
    assertThat(consult("--dry-run").out())
        .contains("price unknown", "runs at models.example")
        .doesNotContain("free");
  }

  @Test
  void aServerThatIsNotOllamaMayTagItsModelsToo() {
    useKeylessOpenAi();
    provider.lists("models", 200, "'data':[{'id':'served:q4'}]");
    provider.lists("tags", 404, "'error':'not found'");

    assertThat(consult("--dry-run").out()).contains("served:q4", "free");
  }

  private void useKeylessOpenAi() {
    use("openai");
    environment.remove("OPENAI_API_KEY");
  }

  @Test
  void namedItIsNeitherFreeNorLocal() {
    use("ollama");
    provider.lists("tags", 200, "'models':[" + REMOTE + ",{'name':'pulled:latest'}]");
    assertThat(consult("--memory-session", "private").status()).isZero();

    environment.put("OLLAMA_MODEL", "big");
    assertThat(consult("--memory-session", "private").err())
        .contains("would send it to ollama@models.example");
    assertThat(consult().err())
        .contains("price unknown", "runs at models.example")
        .doesNotContain("free");
    assertThat(command("--status").out()).contains("1 of 20");
  }

  @Test
  void aListingThatFailedIsAskedForAgain() {
    useKeylessOpenAi();
    environment.put("OPENAI_MODEL", "served");
    provider.lists("models", 503, "'error':{'message':'Loading model'}");
    try (Consilium consilium = Consilium.open(environment)) {
      consilium.consult(PanelRequest.of("Shard?")).await();
      provider.forgetRequests();
      provider.lists("models", 200, "'data':[{'id':'served','max_model_len':64000}]");
      provider.gathers("analysis", 2);
      consilium.consult(PanelRequest.of("Shard?")).await();

      assertThat(provider.asked()).extracting(Asked::outputLimit).containsOnly(16_000);
      assertThat(provider.asked("analysis")).as("no longer one at a time").hasSize(3);
    }
  }
}
