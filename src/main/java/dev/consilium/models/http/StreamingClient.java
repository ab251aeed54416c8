package dev.consilium.models.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.models.Fault;
import dev.consilium.models.ModelFailure;
import dev.consilium.support.Json;
import dev.langchain4j.http.client.HttpClient;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.http.client.HttpRequest;
import dev.langchain4j.http.client.SuccessfulHttpResponse;
import dev.langchain4j.http.client.sse.ServerSentEvent;
import dev.langchain4j.http.client.sse.ServerSentEventContext;
import dev.langchain4j.http.client.sse.ServerSentEventListener;
import dev.langchain4j.http.client.sse.ServerSentEventParser;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/**
 * Carries one langchain4j request on the calling thread. The library's own client loses error
 * headers, cannot be cancelled before the first token and waits for ever on a silent stream.
 */
final class StreamingClient implements HttpClient, HttpClientBuilder {
  /** Queueing and unseen reasoning both come before the first text, and may take many minutes. */
  private static final int FIRST_WAIT_IN_STALLS = 8;

  private static final Set<Integer> GATEWAY_TIMEOUTS = Set.of(504, 524);

  private final Network network;
  private final Duration silence;
  private final Diagnosis diagnosis;
  private final Consumer<JsonNode> rawEvents;
  private final BooleanSupplier textHasBegun;
  private @Nullable ModelFailure failure;
  private boolean reportedError;
  private boolean billable;

  StreamingClient(
      Network network,
      Duration silence,
      Diagnosis diagnosis,
      Consumer<JsonNode> rawEvents,
      BooleanSupplier textHasBegun) {
    this.textHasBegun = textHasBegun;
    this.network = network;
    this.silence = silence;
    this.diagnosis = diagnosis;
    this.rawEvents = rawEvents;
  }

  Optional<ModelFailure> failure() {
    return Optional.ofNullable(failure);
  }

  /** Whether the provider itself said that the call had failed. */
  boolean reportedError() {
    return reportedError;
  }

  /** Whether the provider may have started work that it charges for. */
  boolean billable() {
    return billable;
  }

  @Override
  public void execute(
      HttpRequest request, ServerSentEventParser parser, ServerSentEventListener listener) {
    Duration firstWait = silence.multipliedBy(FIRST_WAIT_IN_STALLS);
    var outgoing =
        java.net.http.HttpRequest.newBuilder()
            .timeout(firstWait)
            .POST(java.net.http.HttpRequest.BodyPublishers.ofString(request.body()));
    request.headers().forEach((name, values) -> values.forEach(v -> outgoing.header(name, v)));
    try {
      HttpResponse<InputStream> response = network.send(outgoing, URI.create(request.url()));
      try (WatchedStream body =
          new WatchedStream(
              response.body(), () -> textHasBegun.getAsBoolean() ? silence : firstWait, silence)) {
        if (response.statusCode() / 100 != 2) {
          reportedError = true;
          billable = GATEWAY_TIMEOUTS.contains(response.statusCode());
          failure = diagnosis.ofResponse(response, body);
          return;
        }
        billable = true;
        listener.onOpen(SuccessfulHttpResponse.builder().statusCode(200).headers(Map.of()).build());
        parser.parse(body, new Tap(listener));
        if (body.stalled()) {
          failure = diagnosis.of(Fault.STALLED, "");
        }
        listener.onClose();
      }
    } catch (ModelFailure e) {
      failure = e;
    } catch (IOException e) {
      // A connection that was made may have carried the request.
      billable |=
          !(e instanceof ConnectException
              || e instanceof HttpConnectTimeoutException
              || e instanceof SSLHandshakeException);
      failure = diagnosis.ofException(e);
    } catch (InterruptedException _) {
      billable = true;
      Thread.currentThread().interrupt();
    }
  }

  /** Shows us each event before the library, which drops refusals, some errors and some stops. */
  private final class Tap implements ServerSentEventListener {
    private final ServerSentEventListener library;

    Tap(ServerSentEventListener library) {
      this.library = library;
    }

    @Override
    public void onEvent(ServerSentEvent event, ServerSentEventContext context) {
      JsonNode data = Json.treeOrMissing(event.data());
      if (data.hasNonNull("error")) {
        reportedError = true;
        failure = diagnosis.ofStreamError(data);
      } else {
        rawEvents.accept(data);
        library.onEvent(event, context);
      }
    }

    @Override
    public void onError(Throwable error) {
      if (failure == null) {
        failure = diagnosis.of(Fault.BROKEN_STREAM, "");
      }
    }
  }

  @Override
  public SuccessfulHttpResponse execute(HttpRequest request) {
    throw new UnsupportedOperationException("Consilium only streams");
  }

  @Override
  public HttpClient build() {
    return this;
  }

  @Override
  public Duration connectTimeout() {
    return silence;
  }

  @Override
  public HttpClientBuilder connectTimeout(Duration ignored) {
    return this;
  }

  @Override
  public Duration readTimeout() {
    return silence;
  }

  @Override
  public HttpClientBuilder readTimeout(Duration ignored) {
    return this;
  }
}
