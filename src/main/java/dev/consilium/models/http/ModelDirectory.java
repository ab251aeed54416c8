package dev.consilium.models.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.models.Fault;
import dev.consilium.models.ModelFailure;
import dev.consilium.settings.Setting;
import dev.consilium.settings.Settings;
import dev.consilium.support.Json;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** Asks a provider which models it has. No request here runs a model. */
final class ModelDirectory {

  private static final int MOST_PAGES = 50;
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private final Endpoint endpoint;
  private final Network network;
  private final Diagnosis diagnosis;
  private final Duration patience;

  ModelDirectory(Endpoint endpoint, Network network, Settings settings) {
    this.endpoint = endpoint;
    this.network = network;
    diagnosis = new Diagnosis(endpoint, "", settings);
    patience = ObjectUtils.min(PATIENCE, settings.get(Setting.STALL).multipliedBy(8));
  }

  /** Every model that it lists, for chat or not. */
  List<Listed> models() {
    List<JsonNode> entries = new ArrayList<>();
    List<JsonNode> beside = new ArrayList<>();
    String next = endpoint.dialect().listingPath();
    for (int pages = 0; next != null && pages < MOST_PAGES; pages++) {
      JsonNode page = fetch(endpoint.url(), next, HttpRequest.newBuilder());
      endpoint.dialect().listed(page).forEach(entries::add);
      if (page.has("data")) {
        // llama.cpp says there whether its model sees images.
        page.path("models").forEach(beside::add);
      }
      next = nextPage(page);
    }
    beside.addAll(fullerList(entries));
    Map<String, List<JsonNode>> besideByName = new HashMap<>();
    for (JsonNode other : beside) {
      namesIn(other)
          .forEach(name -> besideByName.computeIfAbsent(name, _ -> new ArrayList<>()).add(other));
    }
    Map<String, Listed> found = new LinkedHashMap<>();
    for (JsonNode entry : entries) {
      List<JsonNode> facts =
          Stream.concat(
                  besideByName.getOrDefault(name(entry), List.of()).stream(), Stream.of(entry))
              .toList();
      found.putIfAbsent(
          name(entry), new Listed(name(entry), facts, remoteHost(name(entry), facts)));
    }
    return List.copyOf(found.values());
  }

  private static Stream<String> namesIn(JsonNode entry) {
    return Stream.concat(
            Stream.of("name", "key", "model_name").map(entry::path),
            entry.path("loaded_instances").findValues("id").stream())
        .map(JsonNode::asText)
        .distinct();
  }

  /**
   * Ollama, LM Studio and LiteLLM imitate OpenAI's bare list, and say the rest in one of their own.
   */
  private List<JsonNode> fullerList(List<JsonNode> entries) {
    boolean isBare =
        entries.stream()
            .map(entry -> new Listed("", List.of(entry), ""))
            .noneMatch(model -> model.isRunByServer() || model.price().isPresent());
    if (entries.isEmpty()
        || !isBare
        || !endpoint.format().equals("openai")
        || !endpoint.connection().hasStandIns()
        || endpoint.isUsual()) {
      return List.of();
    }
    boolean isNear = endpoint.isTakenForOwn() || endpoint.isPrivate();
    Stream<String> paths =
        Stream.of(
            isNear && entries.stream().anyMatch(entry -> name(entry).contains(":"))
                ? "/api/tags"
                : "",
            isNear ? "/api/v1/models" : "",
            "/model/info");
    return paths
        .filter(path -> !path.isEmpty())
        .map(this::ownList)
        .filter(list -> !list.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  private List<JsonNode> ownList(String path) {
    try {
      JsonNode page =
          fetch(Strings.CS.removeEnd(endpoint.url(), "/v1"), path, HttpRequest.newBuilder());
      return page.path(page.has("models") ? "models" : "data")
          .valueStream()
          .filter(entry -> !entry.has("id"))
          .toList();
    } catch (ModelFailure _) {
      // Then it is some other server.
      return List.of();
    }
  }

  /** Throws if the key is wrong, at a service whose list does not show that. */
  void tryKey() {
    Optional.ofNullable(endpoint.connection().keyPath())
        .ifPresent(path -> fetch(endpoint.url(), path, HttpRequest.newBuilder()));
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
    return model
        .path(model.has("id") ? "id" : "name")
        .asText()
        .replaceFirst(model.has("id") ? "^models/(?=gem)" : "^models/", "");
  }

  private String remoteHost(String name, List<JsonNode> facts) {
    String address = facts.getFirst().path("remote_host").asText("");
    return address.isEmpty()
        ? remoteHostByName(name)
        : address.replaceAll("^\\w+://|(:\\d+)?(/.*)?$", "");
  }

  /** For a server that does not say: Ollama's cloud models have tags of their own. */
  String remoteHostByName(String model) {
    return (endpoint.isTakenForOwn() || endpoint.isPrivate()) && model.matches(".*:(.*-)?cloud")
        ? "ollama.com"
        : "";
  }

  private JsonNode fetch(String root, String path, HttpRequest.Builder request) {
    endpoint.headers().forEach(request::setHeader);
    try {
      HttpResponse<InputStream> response =
          network.send(request.timeout(patience), endpoint.uri(root + path));
      try (InputStream body = new WatchedStream(response.body(), patience)) {
        if (response.statusCode() == 404) {
          throw diagnosis.of(
              Fault.REJECTED,
              "it has no " + path + "; check " + endpoint.connection().urlSetting());
        }
        if (response.statusCode() != 200) {
          throw diagnosis.of(Diagnosis.read(response, body), response.headers());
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
}
