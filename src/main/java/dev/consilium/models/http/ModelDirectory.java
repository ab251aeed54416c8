package dev.consilium.models.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.models.Fault;
import dev.consilium.settings.Settings;
import dev.consilium.support.Json;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks a provider which models it has. No request here runs a model. */
final class ModelDirectory {
  /**
   * Where the provider does not say, {@code context} is zero and images are assumed to work.
   *
   * @param remoteHost where a server of the user's own passes the requests on to; otherwise empty
   */
  record Listed(String name, int context, boolean seesImages, String remoteHost) {
    boolean isRemote() {
      return !remoteHost.isEmpty();
    }
  }

  private static final int MOST_PAGES = 50;
  private static final Duration PATIENCE = Duration.ofSeconds(15);
  private static final Pattern NOT_FOR_CHAT =
      Pattern.compile("embed|whisper|tts|dall-e|moderation|realtime|transcribe|image|audio|rerank");

  private final Endpoint endpoint;
  private final Network network;
  private final Diagnosis diagnosis;

  ModelDirectory(Endpoint endpoint, Network network, Settings settings) {
    this.endpoint = endpoint;
    this.network = network;
    diagnosis = new Diagnosis(endpoint, "", settings);
  }

  List<Listed> chatModels() {
    List<Listed> found = new ArrayList<>();
    String next = endpoint.dialect().listingPath();
    for (int pages = 0; next != null && pages < MOST_PAGES; pages++) {
      JsonNode page = fetch(next, HttpRequest.newBuilder());
      (page.has("data") ? page.path("data") : page.path("models"))
          .valueStream()
          .filter(ModelDirectory::canChat)
          .forEach(
              model ->
                  found.add(
                      new Listed(
                          name(model),
                          context(model),
                          seesImages(model, page),
                          remoteHost(model))));
      next = nextPage(page);
    }
    return found.stream().distinct().toList();
  }

  JsonNode post(String path, Map<String, String> fields) {
    String body = Json.write(fields);
    return fetch(
        path,
        HttpRequest.newBuilder()
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(body)));
  }

  private static @Nullable String nextPage(JsonNode page) {
    if (page.path("has_more").asBoolean()) {
      return "/models?after_id=" + URLEncoder.encode(page.path("last_id").asText(), UTF_8);
    }
    String token = page.path("nextPageToken").asText("");
    return token.isEmpty() ? null : "/models?pageToken=" + URLEncoder.encode(token, UTF_8);
  }

  private static String name(JsonNode model) {
    return model.has("id")
        ? model.path("id").asText()
        : model.path("name").asText().replaceFirst("^models/", "");
  }

  private String remoteHost(JsonNode model) {
    String address = model.path("remote_host").asText("");
    return address.isEmpty()
        ? remoteHostByName(name(model))
        : address.replaceAll("^\\w+://|(:\\d+)?(/.*)?$", "");
  }

  /** Ollama's imitation of OpenAI marks its cloud models by their tags alone. */
  String remoteHostByName(String model) {
    return endpoint.isSelfHosted() && model.matches(".*:(.*-)?cloud") ? "ollama.com" : "";
  }

  private static boolean canChat(JsonNode model) {
    JsonNode methods = model.path("supportedGenerationMethods");
    return !NOT_FOR_CHAT.matcher(name(model)).find()
        && (methods.isMissingNode() || methods.toString().contains("\"generateContent\""));
  }

  /** OpenRouter says so on each model, and llama.cpp beside its list. */
  private static boolean seesImages(JsonNode model, JsonNode page) {
    JsonNode said =
        model.has("architecture")
            ? model.findPath("input_modalities")
            : page.at("/models/0/capabilities");
    return !said.isArray() || said.toString().matches(".*\"(image|multimodal)\".*");
  }

  /** Each kind of server has its own name for it. */
  private static int context(JsonNode model) {
    return Stream.of(
            "max_input_tokens",
            "inputTokenLimit",
            "context_length",
            "max_model_len",
            "n_ctx",
            "n_ctx_train")
        .mapToInt(field -> model.findPath(field).asInt())
        .filter(tokens -> tokens > 0)
        .findFirst()
        .orElse(0);
  }

  private JsonNode fetch(String path, HttpRequest.Builder request) {
    endpoint.headers().forEach(request::header);
    try {
      HttpResponse<InputStream> response =
          network.send(request.timeout(PATIENCE), URI.create(endpoint.url() + path));
      try (InputStream body = new WatchedStream(response.body(), PATIENCE)) {
        if (response.statusCode() == 404) {
          throw diagnosis.of(
              Fault.REJECTED,
              "it has no " + path + "; check " + endpoint.connection().urlSetting());
        }
        if (response.statusCode() != 200) {
          throw diagnosis.ofResponse(response, body);
        }
        return Json.treeOrMissing(new String(body.readNBytes(32 << 20), UTF_8));
      }
    } catch (IOException e) {
      throw diagnosis.ofException(e);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw diagnosis.of(Fault.UNREACHABLE, "cancelled");
    }
  }

  /** The names of those that the server runs itself. */
  static List<String> ownOf(List<Listed> all) {
    return all.stream().filter(model -> !model.isRemote()).map(Listed::name).toList();
  }
}
