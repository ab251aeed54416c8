package dev.consilium.testing;

import static org.awaitility.Awaitility.await;

import dev.consilium.models.Connection;
import dev.consilium.models.Connections;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A loopback server that speaks as all four hosted providers, following a test's script. */
public final class FakeProvider implements AutoCloseable {
  public static final Map<String, String> KEYS =
      Map.of(
          "anthropic",
          "test-anthropic-key-1",
          "openai",
          "test-openai-key-2",
          "google",
          "test-google-key-3");

  private record Rule(Predicate<Asked> matches, AtomicInteger left, Function<Asked, Act> act) {}

  private final List<Rule> rules = new CopyOnWriteArrayList<>();
  private final List<Asked> asked = new CopyOnWriteArrayList<>();
  private final Map<String, Act> listings = new ConcurrentHashMap<>();
  private final ActingServer server = new ActingServer(this::answer);

  public String url() {
    return server.url();
  }

  /** A complete, changeable environment with the named providers set up. */
  public Map<String, String> environment(Path home, String... providers) {
    Map<String, String> values =
        new HashMap<>(
            Map.of(
                "CONSULT_HOME",
                home.toString(),
                "HOME",
                home.toString(),
                "GIT_CONFIG_NOSYSTEM",
                "1",
                "CONSULT_RETRY_SECONDS",
                "0.002"));
    for (String id : providers) {
      Connection provider = Connections.KNOWN.named(id);
      values.put(
          provider.urlSetting().name(), url() + "/" + id + (id.equals("openai") ? "/v1" : ""));
      if (provider.takesKey()) {
        values.put(provider.keySetting().name(), KEYS.get(id));
      }
    }
    return values;
  }

  /** The latest rule that matches is the one that applies. */
  public void on(Predicate<Asked> matches, Function<Asked, Act> act) {
    times(Integer.MAX_VALUE, matches, act);
  }

  public void on(String step, Function<Asked, String> text) {
    on(request -> request.step().equals(step), request -> Act.say(text.apply(request)));
  }

  /**
   * Answers none of a step's calls until {@code count} are open, and drops them if that never
   * comes.
   */
  public void gathers(String step, int count) {
    CountDownLatch together = new CountDownLatch(count);
    on(
        step,
        request -> {
          together.countDown();
          await().atMost(Duration.ofSeconds(30)).until(() -> together.getCount() == 0);
          return Replies.usual(request);
        });
  }

  /** Holds back the usual reply to the next call of each step, until the result is completed. */
  public CompletableFuture<Void> holds(String... steps) {
    CompletableFuture<Void> go = new CompletableFuture<>();
    for (String step : steps) {
      times(
          1,
          request -> request.step().equals(step),
          request -> go.thenApply(_ -> Act.say(Replies.usual(request))).join());
    }
    return go;
  }

  /** The experts review, but nothing is amended or edited until the result is completed. */
  public CompletableFuture<Void> holdsAfterReviews() {
    return holds("meta", "challenge");
  }

  /** Every call of a step meets the fault with this name. */
  public void fails(String step, String fault) {
    on(request -> request.step().equals(step), _ -> Faults.ALL.get(fault));
  }

  /** Waits until a step has been asked for {@code count} times. */
  public void awaits(String step, int count) {
    await()
        .pollInterval(Duration.ofMillis(10))
        .atMost(Duration.ofSeconds(30))
        .until(() -> asked(step).size() >= count);
  }

  /** The step of each call, in order of arrival. */
  public List<String> steps() {
    return asked.stream().map(Asked::step).toList();
  }

  public void times(int times, Predicate<Asked> matches, Function<Asked, Act> act) {
    rules.addFirst(new Rule(matches, new AtomicInteger(times), act));
  }

  /** Answers {@code models}, {@code tags} or {@code show} with these fields, in single quotes. */
  public void lists(String endpoint, int status, String fields) {
    listings.put(endpoint, new Act.Fail(status, WireFormat.line(fields), Map.of()));
  }

  public void forgetRequests() {
    asked.clear();
  }

  public void forgetRules() {
    rules.clear();
  }

  /** The pause before each piece of 16 characters. */
  public void pace(Duration pause) {
    server.pace(pause);
  }

  /** Model calls in order of arrival; listings are not among them. */
  public List<Asked> asked() {
    return List.copyOf(asked);
  }

  public List<Asked> asked(String step) {
    return asked.stream().filter(request -> request.step().equals(step)).toList();
  }

  public int openConnections() {
    return server.openConnections();
  }

  private Act answer(Asked request) {
    String key = KEYS.get(request.provider());
    boolean sentKey =
        Stream.of("x-api-key", "authorization", "x-goog-api-key")
            .anyMatch(request.headers()::containsKey);
    if (sentKey
        && request.headers().values().stream()
            .noneMatch(value -> key != null && value.endsWith(key))) {
      return Act.fail(401, "invalid key");
    }
    if (request.path().matches(".*(/models(\\?.*)?|/api/tags|/api/show)")) {
      return listings.getOrDefault(
          StringUtils.substringAfterLast(request.path(), "/"),
          new Act.Fail(200, WireFormat.listing(request.provider(), request.path()), Map.of()));
    }
    asked.add(request);
    return decide(request);
  }

  private Act decide(Asked request) {
    for (Rule rule : rules) {
      if (rule.matches().test(request) && rule.left().getAndDecrement() > 0) {
        return rule.act().apply(request);
      }
    }
    return Act.say(Replies.usual(request));
  }

  @Override
  public void close() {
    server.close();
  }
}
