package dev.consilium.models.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.consilium.models.Connection;
import dev.consilium.models.Fault;
import dev.consilium.models.ModelFailure;
import dev.consilium.settings.Setting;
import dev.consilium.settings.Settings;
import dev.consilium.support.Words;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpHeaders;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** Words a failure at one endpoint for the user: who failed, why, and what to do. */
record Diagnosis(Endpoint endpoint, String model, Settings settings) {
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(10);
  static final HttpHeaders NO_HEADERS = HttpHeaders.of(Map.of(), (_, _) -> true);

  static Refusal read(HttpResponse<?> response, InputStream body) throws IOException {
    return new Refusal(response.statusCode(), new String(body.readNBytes(1 << 16), UTF_8));
  }

  ModelFailure of(Refusal refusal, HttpHeaders headers) {
    int status = refusal.status();
    String body = refusal.body();
    if (status / 100 == 3) {
      return of(Fault.REJECTED, "a redirect, which a key never follows; set the final address");
    }
    Fault fault = ErrorReading.classify(status, body, headers);
    Duration wait = ErrorReading.retryAfter(body, headers);
    if (fault.remedy() != Fault.Remedy.STOP && wait.compareTo(LONGEST_WAIT) > 0) {
      return of(Fault.DAILY_QUOTA, "it asks for a wait of " + wait.toMinutes() + " minutes");
    }
    String said = StringUtils.defaultIfBlank(ErrorReading.message(body), "HTTP " + status);
    return new ModelFailure(fault, wording(fault, said), wait);
  }

  ModelFailure ofException(IOException e) {
    if (e instanceof HttpTimeoutException && !(e instanceof HttpConnectTimeoutException)) {
      return of(Fault.STALLED, "");
    }
    return of(Fault.UNREACHABLE, requireNonNullElse(e.getMessage(), ""));
  }

  ModelFailure of(Fault fault, String detail) {
    return new ModelFailure(fault, wording(fault, detail));
  }

  private String wording(Fault fault, String detail) {
    Connection connection = endpoint.connection();
    String said = StringUtils.stripEnd(Words.excerpt(settings.redact(detail), 240), ".");
    String key =
        connection.token(settings).isPresent()
            ? connection.tokenVariable()
            : connection.takesKey() ? connection.keySetting().name() : "its access settings";
    String template =
        switch (fault) {
          case RATE_LIMIT ->
              "is limiting the rate of requests%s. Wait a little, or seat fewer experts.";
          case OVERLOADED -> "is overloaded or failing%s. Try again in a few minutes.";
          case UNREACHABLE ->
              "could not be reached%s. Check the connection and " + connection.urlSetting() + ".";
          case BROKEN_STREAM -> "broke off its reply before the end%s. Try again.";
          case STALLED -> "went silent%s. Try again, or raise " + Setting.STALL + ".";
          case TRUNCATED ->
              "cut the reply at the output limit%s. Narrow the question, or use another model.";
          case REFUSED -> "refused to answer%s. Reword the problem, or use another model.";
          case UNREADABLE -> "sent an empty reply%s. Try again, or use another model.";
          case BAD_KEY -> "rejected the API key%s. Check " + key + ".";
          case NO_CREDIT ->
              "says that the account is out of credit%s. Add credit or raise its spending limit.";
          case DAILY_QUOTA ->
              "says that the daily quota is used up%s. Wait for it to reset, or use another provider.";
          case UNKNOWN_MODEL ->
              "has no model \""
                  + model
                  + "\"%s. Choose another with "
                  + connection.modelSetting()
                  + ".";
          case OVERFLOW ->
              "says that the request is too large for "
                  + model
                  + "%s. Send less material, or use a model with a larger context.";
          default -> "rejected the request%s.";
        };
    return endpoint.title() + " " + template.replace("%s", said.isEmpty() ? "" : " (" + said + ")");
  }
}
