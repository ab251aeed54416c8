package dev.consilium.mcp;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.support.InputException;
import dev.consilium.support.Json;
import dev.consilium.support.Words;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/** One call from the client: its arguments, its roots, and the way to report progress to it. */
final class ToolCall {
  private static final Duration PROGRESS_EVERY = Duration.ofSeconds(2);

  private final JsonNode arguments;
  private final Supplier<Stream<String>> rootUris;
  private final ObjIntConsumer<String> progressReports;
  private final Instant began = Instant.now();
  private int reports;
  private @Nullable List<Path> roots;

  /** {@code progressReports} gets each message with its number, from 1. */
  ToolCall(
      @Nullable Map<String, Object> arguments,
      Supplier<Stream<String>> rootUris,
      ObjIntConsumer<String> progressReports) {
    this.arguments = Json.MAPPER.valueToTree(requireNonNullElse(arguments, Map.of()));
    this.rootUris = rootUris;
    this.progressReports = progressReports;
  }

  void requireKnownArguments(JsonNode tool) {
    List<String> known =
        tool.at("/inputSchema/properties").propertyStream().map(Map.Entry::getKey).toList();
    arguments
        .fieldNames()
        .forEachRemaining(
            name -> {
              if (!known.contains(name)) {
                throw new InputException(
                    tool.path("name").asText()
                        + " has no argument \""
                        + Words.excerpt(name, 40)
                        + "\": it takes "
                        + Words.list(known, "and")
                        + ".");
              }
            });
  }

  Optional<String> text(String name) {
    JsonNode value = arguments.path(name);
    if (value.isContainerNode() || value.isBoolean()) {
      throw new InputException(name + " must be a string.");
    }
    return Optional.ofNullable(value.asText(null))
        .filter(text -> !value.isMissingNode() && !text.isBlank());
  }

  Optional<Long> whole(String name) {
    JsonNode value = arguments.path(name);
    if (!arguments.hasNonNull(name)) {
      return Optional.empty();
    }
    if (!value.asText().matches("-?\\d{1,9}(\\.0+)?")) {
      throw new InputException(
          name + " must be a whole number, not " + Words.excerpt(value.toString(), 40) + ".");
    }
    return Optional.of((long) value.asDouble());
  }

  /** An array of strings, or one string. */
  List<String> texts(String name) {
    JsonNode value = arguments.path(name);
    if (value.isArray() && !value.valueStream().allMatch(JsonNode::isTextual)) {
      throw new InputException(name + " must be a list of strings.");
    }
    return value.isArray()
        ? value.valueStream().map(JsonNode::asText).toList()
        : text(name).stream().toList();
  }

  /** The client's roots, or the working directory if it has none to give. */
  List<Path> roots() {
    if (roots == null) {
      roots = askForRoots();
    }
    return roots;
  }

  private List<Path> askForRoots() {
    List<Path> given =
        rootUris
            .get()
            .filter(uri -> uri.startsWith("file:"))
            // Not every client escapes spaces and accents.
            .map(uri -> Path.of(URI.create(URI.create(uri.replace(" ", "%20")).toASCIIString())))
            .toList();
    Path here = Path.of("").toAbsolutePath();
    // Some clients start their servers in the user's home or a drive's root, which is no project.
    boolean tooWide =
        here.getParent() == null || Path.of(System.getProperty("user.home")).startsWith(here);
    return given.isEmpty() && !tooWide ? List.of(here) : given;
  }

  /**
   * Waits for {@code done} until the call is {@code patience} old, reporting progress. If the
   * client cancels, {@code onCancel} runs.
   */
  void await(Future<?> done, Duration patience, Supplier<String> progress, Runnable onCancel)
      throws InterruptedException {
    try {
      Instant deadline = began.plus(patience);
      while (!done.isDone() && Instant.now().isBefore(deadline)) {
        progressReports.accept(progress.get(), ++reports);
        pause(done, ObjectUtils.min(Duration.between(Instant.now(), deadline), PROGRESS_EVERY));
      }
    } catch (InterruptedException | RuntimeException e) {
      // The SDK reports an interrupt during a notification as an unchecked exception.
      onCancel.run();
      throw e;
    }
  }

  private static void pause(Future<?> done, Duration longest) throws InterruptedException {
    try {
      var _ = done.get(longest.toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException | ExecutionException _) {
      // Time for the next report.
    }
  }
}
