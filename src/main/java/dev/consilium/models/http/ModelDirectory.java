package dev.consilium.models.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.models.Fault;
import dev.consilium.models.ModelFailure;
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
import org.apache.commons.lang3.Strings;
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

    /** Ollama takes a name without a tag for the latest. */
    boolean isCalled(String model) {
      return name.equals(model) || name.equals(model + ":latest");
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
      JsonNode page = fetch(endpoint.url(), next, HttpRequest.newBuilder());
      List<JsonNode> models =
          endpoint.dialect().listed(page).valueStream().filter(ModelDirectory::canChat).toList();
      List<JsonNode> ollamas = ollamasOwnList(models);
      for (JsonNode model : models) {
        JsonNode fuller =
            ollamas.stream().filter(own -> name(own).equals(name(model))).findFirst().orElse(model);
        found.add(
            new Listed(name(model), context(model), seesImages(model, page), remoteHost(fuller)));
      }
      next = nextPage(page);
    }
    return found.stream().distinct().toList();
  }

  /**
   * Ollama's imitation of OpenAI does not say where a model runs, so a server that may be it, by
   * its address and its tagged names, is also asked in Ollama's own way.
   */
  private List<JsonNode> ollamasOwnList(List<JsonNode> models) {
    if (!endpoint.isSelfHosted()
        || !endpoint.url().endsWith("/v1")
        || models.stream().noneMatch(model -> name(model).contains(":"))) {
      return List.of();
    }
    Dialect ollama = new OllamaDialect();
    String root = Strings.CS.removeEnd(endpoint.url(), "/v1");
    try {
      return ollama
          .listed(fetch(root, ollama.listingPath(), HttpRequest.newBuilder()))
          .valueStream()
          .toList();
    } catch (ModelFailure _) {
      // Then it is some other server.
      return List.of();
    }
  }

  JsonNode post(String path, Map<String, String> fields) {
    String body = Json.write(fields);
    return fetch(
        endpoint.url(),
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

  /** For a server that does not say: Ollama's cloud models have tags of their own. */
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

  private JsonNode fetch(String root, String path, HttpRequest.Builder request) {
    endpoint.headers().forEach(request::header);
    try {
      HttpResponse<InputStream> response =
          network.send(request.timeout(PATIENCE), URI.create(root + path));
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
