package dev.consilium.models.http;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.node.ObjectNode;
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
import java.io.PushbackInputStream;
import java.net.ConnectException;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import javax.net.ssl.SSLHandshakeException;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Carries one langchain4j request on the calling thread, and hands the reply to a {@link
 * Collector}. The library's own client loses error headers, cannot be cancelled before the first
 * token and waits for ever on a silent stream.
 */
final class StreamingClient implements HttpClient, HttpClientBuilder {
  /** Queueing and unseen reasoning both come before the first text, and may take many minutes. */
  private static final int FIRST_WAIT_IN_STALLS = 8;

  /**
   * For libraries that insist on a key. The endpoint's own headers are the only ones that are sent.
   */
  static final String NO_KEY = "unused";

  private static final int LONGEST_WHOLE_REPLY = 16 << 20;
  private static final Set<Integer> GATEWAY_TIMEOUTS = Set.of(504, 524);

  private final Network network;
  private final Duration silence;
  private final Diagnosis diagnosis;
  private final Collector reply;
  private final UnaryOperator<String> finishing;
  private @Nullable ModelFailure failure;
  private @Nullable Refusal refusal;
  private String sent = "";
  private boolean reportedError;
  private boolean billable;

  /** {@code finishing} has the last word on the request's body. */
  StreamingClient(
      Network network,
      Duration silence,
      Diagnosis diagnosis,
      Collector reply,
      UnaryOperator<String> finishing) {
    this.network = network;
    this.silence = silence;
    this.diagnosis = diagnosis;
    this.reply = reply;
    this.finishing = finishing;
  }

  /** Present if the server turned the request down before any reply. */
  Optional<Refusal> refusal() {
    return Optional.ofNullable(refusal);
  }

  String sent() {
    return sent;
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
    sent = finishing.apply(request.body());
    var outgoing =
        java.net.http.HttpRequest.newBuilder()
            .timeout(firstWait)
            .header("Content-Type", "application/json")
            .POST(java.net.http.HttpRequest.BodyPublishers.ofString(sent));
    diagnosis.endpoint().headers().forEach(outgoing::setHeader);
    try {
      HttpResponse<InputStream> response =
          network.send(outgoing, diagnosis.endpoint().uri(request.url()));
      try (WatchedStream body =
          new WatchedStream(
              response.body(), () -> reply.hasBegun() ? silence : firstWait, silence)) {
        if (response.statusCode() / 100 != 2) {
          reportedError = true;
          billable = GATEWAY_TIMEOUTS.contains(response.statusCode());
          refusal = Diagnosis.read(response, body);
          failure = diagnosis.of(refusal, response.headers());
          return;
        }
        billable = true;
        read(new PushbackInputStream(body), parser);
        if (body.stalled()) {
          failure = diagnosis.of(Fault.STALLED, "");
        }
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

  /**
   * A gateway that ignores the request to stream sends the whole reply as JSON, whatever it calls
   * that.
   */
  private void read(PushbackInputStream body, ServerSentEventParser parser) {
    try {
      int first = body.read();
      while (Character.isWhitespace(first)) {
        first = body.read();
      }
      if (first < 0) {
        return;
      }
      body.unread(first);
      if (first == '{' || first == '[') {
        // Ollama streams one such object to a line.
        try (MappingIterator<JsonNode> events =
            Json.MAPPER
                .readerFor(JsonNode.class)
                .readValues(
                    BoundedInputStream.builder()
                        .setInputStream(body)
                        .setMaxCount(LONGEST_WHOLE_REPLY)
                        .get())) {
          while (events.hasNextValue()) {
            hear(events.nextValue());
          }
        }
      } else {
        parser.parse(body, new Tap());
      }
    } catch (IOException _) {
      broke();
    }
  }

  private void hear(JsonNode event) {
    if (!event.hasNonNull("error")) {
      reply.event(event);
      return;
    }
    reportedError = true;
    Refusal error = new Refusal(event.path("error").path("code").asInt(500), event.toString());
    refusal = reply.hasBegun() ? null : error;
    failure = diagnosis.of(error, Diagnosis.NO_HEADERS);
  }

  private void broke() {
    if (failure == null) {
      failure = diagnosis.of(Fault.BROKEN_STREAM, "");
    }
  }

  /**
   * The library is shown no event: it drops refusals, some errors and some stops, and knows no
   * gateway's ways.
   */
  private final class Tap implements ServerSentEventListener {
    @Override
    public void onEvent(ServerSentEvent event, ServerSentEventContext context) {
      String data = requireNonNullElse(event.data(), "");
      if (Json.treeOrMissing(data) instanceof ObjectNode json) {
        hear(json);
      } else if (!data.isBlank()) {
        reply.marker(data);
      }
    }

    @Override
    public void onError(Throwable error) {
      broke();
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
