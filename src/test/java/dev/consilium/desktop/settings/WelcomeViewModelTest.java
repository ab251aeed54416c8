package dev.consilium.desktop.settings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.Setup;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.testing.Asked;
import dev.consilium.testing.FakeGateway;
import dev.consilium.testing.FakeProvider;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WelcomeViewModelTest extends WithNothingSetUp {
  private final AtomicBoolean ready = new AtomicBoolean();

  private WelcomeViewModel open() {
    Setup setup = consilium().setup();
    Drafts drafts = drafts();
    return read(() -> new WelcomeViewModel(setup, drafts, background, () -> ready.set(true)));
  }

  @ParameterizedTest
  @CsvSource({
    "sk-ant-abc,anthropic",
    "sk-abc,openai",
    "' AIzaabc',google",
    "sk-or-v1-abc,openrouter",
    "gsk_abc,groq",
    "xai-abc,xai",
    "sk-0123456789abcdef0123456789abcdef,deepseek"
  })
  void aPastedKeyChoosesItsVendor(String key, String id) {
    WelcomeViewModel model = open();
    assertThat(read(model.isIncomplete::getValue)).isTrue();
    ui(
        () -> {
          model.vendor.set(
              model.vendors.stream()
                  .filter(each -> !each.id().equals(id))
                  .findFirst()
                  .orElseThrow());
          model.key.set(key);
        });

    assertThat(model.vendor.get().id()).isEqualTo(id);
    assertThat(read(model.isIncomplete::getValue)).isFalse();
    assertThat(open().vendor.get().id()).as("on coming back to the page").isEqualTo(id);
  }

  @Test
  void aKeyIsSavedOnlyOnceItsVendorAcceptsIt() {
    String key = FakeProvider.KEYS.get("anthropic");
    WelcomeViewModel model = open();
    ui(() -> model.key.set("a-wrong-key"));
    ui(model::useKey);
    eventually(() -> model.keyStatus.get().text().contains("Anthropic rejected the API key"));
    assertThat(envFile()).doesNotExist();
    assertThat(ready).isFalse();

    ui(() -> model.key.set(" " + key + " "));
    ui(model::useKey);
    eventually(ready::get);
    assertThat(envFile()).hasContent("ANTHROPIC_API_KEY=" + key);
    assertThat(drafts().keys()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"Use Ollama with pulled:latest,ollama", "Use LM Studio with served-model,openai"})
  void aRunningServerIsFoundAndUsed(String offer, String id) {
    WelcomeViewModel model = open();
    eventually(() -> !model.searching.get());
    Setup.Server server =
        model.servers.stream()
            .filter(each -> WelcomeViewModel.offerOf(each).equals(offer))
            .findFirst()
            .orElseThrow();
    ui(() -> model.useServer(server));
    eventually(ready::get);

    assertThat(consult().status()).isZero();
    assertThat(provider.asked()).extracting(Asked::provider).containsOnly(id);
  }

  @Test
  void lookingAgainFindsAServerThatHasStartedSince() {
    provider.lists("models", 404, "'error': 'none'");
    provider.lists("tags", 404, "'error': 'none'");
    WelcomeViewModel model = open();
    eventually(model.foundNoServer::get);

    provider.lists("models", 200, "'data': [{'id': 'just-loaded'}]");
    ui(model::findServers);
    eventually(() -> !model.searching.get());
    assertThat(model.servers).flatExtracting(Setup.Server::models).containsExactly("just-loaded");
    assertThat(read(model.foundNoServer::get)).isFalse();
  }

  @Test
  void aGatewayIsSavedWithItsAddressAndKeepsAKeyThatLooksLikeAVendors() {
    try (FakeGateway gateway = new FakeGateway()) {
      gateway.lists("/v1", "{'id':'house'}");
      WelcomeViewModel model = open();
      ui(
          () -> {
            model.vendor.set(WelcomeViewModel.GATEWAY);
            model.key.set("sk-of-the-gateway");
          });
      assertThat(read(model.isIncomplete::getValue)).isTrue();
      ui(
          () -> {
            model.address.set(gateway.url());
            model.useKey();
          });
      eventually(ready::get);

      assertThat(consult().status()).isZero();
      assertThat(gateway.accepted())
          .isNotEmpty()
          .allMatch(
              asked -> "Bearer sk-of-the-gateway".equals(asked.headers().get("authorization")));
    }
  }
}
