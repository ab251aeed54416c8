package dev.consilium.models.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.models.Fault;
import dev.consilium.support.Json;
import java.net.http.HttpHeaders;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.Strings;

/** Classifies the error bodies and headers of every provider. */
final class ErrorReading {
  private static final Pattern OVERFLOW =
      Pattern.compile(
          "prompt is too long|context_length_exceeded|exceeds the context|input token count"
              + "|maximum context length|exceeds the available context|than the context length"
              + "|request too large|request_too_large");
  private static final Pattern NO_CREDIT =
      Pattern.compile(
          "insufficient_quota|credit balance|credit_balance|usage limits|spend_limit"
              + "|usage_limit_exceeded|billing_error|credits are depleted");

  private ErrorReading() {}

  static Fault classify(int status, String body, HttpHeaders headers) {
    String text = body.toLowerCase(Locale.ROOT);

    if (status == 401 || text.contains("api_key_invalid")) {
      return Fault.BAD_KEY;
    }
    if (status == 413 || OVERFLOW.matcher(text).find()) {
      return Fault.OVERFLOW;
    }
    if (status == 402 && headers.firstValue("retry-after").isPresent()) {
      return Fault.RATE_LIMIT;
    }
    if (status == 402 || NO_CREDIT.matcher(text).find()) {
      return Fault.NO_CREDIT;
    }
    // These are about one reply, and the next may pass.
    if ((status == 403 && Strings.CS.containsAny(text, "moderation", "flagged"))
        || (status == 400 && text.contains("content_filter"))) {
      return Fault.REFUSED;
    }
    if (text.contains("json_validate_failed")) {
      return Fault.UNREADABLE;
    }
    if (status == 404 || text.contains("model_not_found")) {
      return Fault.UNKNOWN_MODEL;
    }
    // Gemini words both of its quotas alike; only the quota's id tells them apart.
    if (status == 429 && body.contains("PerDay")) {
      return Fault.DAILY_QUOTA;
    }
    String shouldRetry = headers.firstValue("x-should-retry").orElse("");
    if (shouldRetry.equals("false")) {
      return Fault.REJECTED;
    }
    if (status == 429 || text.contains("rate_limit")) {
      return Fault.RATE_LIMIT;
    }
    return status >= 500 || status == 408 || shouldRetry.equals("true")
        ? Fault.OVERLOADED
        : Fault.REJECTED;
  }

  /** A gateway may give its provider's own words beside its own. */
  static String message(String body) {
    JsonNode error = Json.treeOrMissing(body).findPath("error");
    return error.isTextual()
        ? error.asText()
        : error.path("message").asText(body)
            + error
                .at("/metadata/raw")
                .asText("")
                .transform(raw -> raw.isEmpty() ? "" : ": " + raw);
  }

  static Duration retryAfter(String body, HttpHeaders headers) {
    String rpcDelay = Json.treeOrMissing(body).findPath("retryDelay").asText("").replace("s", "");
    return headers
        .firstValue("retry-after-ms")
        .flatMap(millis -> amount(millis, 1))
        .or(() -> headers.firstValue("retry-after").flatMap(ErrorReading::secondsOrDate))
        .or(() -> amount(rpcDelay, 1000))
        .orElse(Duration.ZERO);
  }

  private static Optional<Duration> secondsOrDate(String value) {
    try {
      Instant at = DateTimeFormatter.RFC_1123_DATE_TIME.parse(value, Instant::from);
      return Optional.of(Duration.between(Instant.now(), at)).filter(Duration::isPositive);
    } catch (DateTimeParseException _) {
      return amount(value, 1000);
    }
  }

  private static Optional<Duration> amount(String number, int millisEach) {
    return Optional.of(number.strip())
        .filter(text -> text.matches("\\d{1,9}(\\.\\d+)?"))
        .map(text -> Duration.ofMillis((long) Math.ceil(Double.parseDouble(text) * millisEach)));
  }
}
