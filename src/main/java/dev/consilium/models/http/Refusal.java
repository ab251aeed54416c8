package dev.consilium.models.http;

import dev.consilium.models.Prompt;
import dev.consilium.models.http.Lesson.Kind;
import dev.consilium.support.Json;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A request that a server turned down, and what would make it acceptable. */
record Refusal(int status, String body) {
  /** Each is a parameter that a request can do without, and then any that go with it. */
  static final List<List<String>> OPTIONAL =
      Stream.of(
              "stream_options include_usage",
              "reasoning_effort",
              "frequency_penalty",
              "prompt_cache_key prompt_cache_options prompt_cache_breakpoint",
              "cache_control",
              "effort",
              "thinkingConfig",
              "think")
          .map(names -> List.of(names.split(" ", -1)))
          .toList();

  private static final Pattern UNSUPPORTED =
      Pattern.compile(
          "unsupported|not supported|unrecogni[sz]ed|unknown|unexpected|not permitted|not allowed|extra");
  private static final Pattern PER_MINUTE =
      Pattern.compile("too large.*per min.*?limit:? (\\d{1,9}), requested:? (\\d{1,9})");
  private static final Pattern AFFORDS = Pattern.compile("afford (\\d{1,9})");
  private static final Pattern CONTEXT =
      Pattern.compile(
          "(?:maximum context length (?:is|of)|available context size \\(|context length of only) ?(\\d{4,9})");
  private static final Pattern LIMIT =
      Pattern.compile("max_?(completion_?|output_?|new_?)?tokens|output tokens|completion tokens");
  private static final Pattern PDF = Pattern.compile("\\b(file|file_data|pdf|document)s?\\b");
  private static final Pattern NO_IMAGES =
      Pattern.compile(
          "(support|accept)\\w* (image|vision|multi-?modal)|image(_url| input)?s?\\W+(is|are) (not|only) supported|unknown variant .image|not a multimodal");
  private static final Pattern PLAIN =
      Pattern.compile("content.*(must be|expected) a string|roles must alternate");
  private static final Pattern SCHEMA =
      Pattern.compile(
          "schema|response_?format|json_object|json mode|structured output|output_config|grammar");

  /** Below this a reply is not worth asking for. */
  private static final int LEAST_OUTPUT = 1024;

  /** What was sent. {@code body} is its JSON. */
  record Request(Dialect.Target target, Prompt prompt, int outputLimit, String body) {
    boolean has(String parameter) {
      return body.contains('"' + parameter + '"');
    }

    boolean hasMedia(boolean pdf) {
      return prompt.shared().stream()
          .anyMatch(part -> part instanceof Prompt.Media media && media.isPdf() == pdf);
    }
  }

  /** Empty if the refusal names nothing that {@code sent} could have done otherwise. */
  Optional<Lesson> lesson(Request sent) {
    String said =
        (ErrorReading.message(body) + " " + Json.treeOrMissing(body).findPath("param").asText(""))
            .toLowerCase(Locale.ROOT)
            .replace('\n', ' ');
    Stream<Optional<Lesson>> ofAccount = Stream.of(perMinute(said, sent), affordable(said, sent));
    Stream<Optional<Lesson>> ofShape =
        status == 400 || status == 422
            ? Stream.of(
                limitName(said, sent),
                context(said, sent),
                output(said, sent),
                parameter(said, sent),
                schema(said, sent),
                message(said))
            : Stream.empty();
    // Servers give these two under any status.
    Stream<Optional<Lesson>> ofMedia =
        Stream.of(
            Optional.of(Kind.NO_IMAGES.holds())
                .filter(_ -> sent.hasMedia(false) && NO_IMAGES.matcher(said).find()),
            Optional.of(Kind.NO_PDF.holds())
                .filter(
                    _ ->
                        sent.hasMedia(true)
                            && PDF.matcher(said).find()
                            && (status == 400 || status == 422 || said.contains("support"))));
    return Stream.of(ofAccount, ofMedia, ofShape)
        .flatMap(lessons -> lessons)
        .flatMap(Optional::stream)
        .filter(lesson -> !sent.target().manners().knows(lesson))
        .findFirst();
  }

  /** If the limit was known and still passed, the server counts more than we do. */
  private static Optional<Lesson> perMinute(String said, Request sent) {
    return PER_MINUTE
        .matcher(said)
        .results()
        .findFirst()
        .map(
            found -> {
              int limit = Integer.parseInt(found.group(1));
              int context = sent.target().traits().context();
              return context > limit || !sent.target().manners().has(Kind.PER_MINUTE)
                  ? Math.min(context, limit)
                  : context - Math.max(limit / 10, Integer.parseInt(found.group(2)) - limit);
            })
        .filter(room -> room >= Math.max(4 * LEAST_OUTPUT, 2 * sent.prompt().sharedTokens()))
        .map(Kind.PER_MINUTE::is);
  }

  private Optional<Lesson> affordable(String said, Request sent) {
    return status != 402
        ? Optional.empty()
        : AFFORDS
            .matcher(said)
            .results()
            .findFirst()
            .map(found -> Integer.parseInt(found.group(1)) * 9 / 10)
            .or(() -> Optional.of(sent.outputLimit() / 2).filter(_ -> LIMIT.matcher(said).find()))
            .filter(tokens -> tokens >= LEAST_OUTPUT && tokens < sent.outputLimit())
            .map(Kind.AFFORDS::is);
  }

  private static Optional<Lesson> limitName(String said, Request sent) {
    return Stream.of("max_tokens", "max_completion_tokens")
        .filter(
            name ->
                sent.target().endpoint().format().equals("openai")
                    && sent.has(name)
                    && said.contains(name)
                    && UNSUPPORTED.matcher(said).find())
        .map(
            name ->
                Kind.LIMIT_NAME.is(
                    name.equals("max_tokens") ? "max_completion_tokens" : "max_tokens"))
        .findFirst();
  }

  private static Optional<Lesson> context(String said, Request sent) {
    return CONTEXT
        .matcher(said)
        .results()
        .map(found -> Integer.parseInt(found.group(1)))
        .filter(tokens -> tokens < sent.target().traits().context())
        .findFirst()
        .map(Kind.CONTEXT::is);
  }

  /** The message gives the most that is allowed, usually beside what we asked for. */
  private static Optional<Lesson> output(String said, Request sent) {
    if (!LIMIT.matcher(said).find() || CONTEXT.matcher(said).find()) {
      return Optional.empty();
    }
    return Pattern.compile("\\b\\d{4,6}\\b")
        .matcher(said.replaceAll("(?<=\\d),(?=\\d{3})", ""))
        .results()
        .map(number -> Integer.parseInt(number.group()))
        .filter(tokens -> tokens < sent.outputLimit())
        .max(Comparator.naturalOrder())
        .or(
            () ->
                Optional.of(sent.outputLimit() / 2).filter(_ -> !UNSUPPORTED.matcher(said).find()))
        .filter(tokens -> tokens >= LEAST_OUTPUT)
        .map(Kind.OUTPUT::is);
  }

  private static Optional<Lesson> parameter(String said, Request sent) {
    // Servers name a parameter in their own spelling, or by the object that holds it.
    String named =
        said.replace("thinking", "think thinkingconfig ")
            .replaceAll(
                "output_config(?!\\.format)", sent.prompt().schema() == null ? "effort" : "");
    return OPTIONAL.stream()
        .filter(
            names ->
                names.stream()
                    .anyMatch(
                        name -> sent.has(name) && named.contains(name.toLowerCase(Locale.ROOT))))
        .findFirst()
        .map(names -> Kind.REFUSES.is(names.getFirst()));
  }

  private static Optional<Lesson> schema(String said, Request sent) {
    return Optional.of(
            sent.target().manners().has(Kind.NO_SCHEMA)
                ? Kind.NO_JSON_MODE.holds()
                : Kind.NO_SCHEMA.holds())
        .filter(
            _ ->
                sent.prompt().schema() != null
                    && SCHEMA.matcher(said).find()
                    && !said.contains("failed_generation"));
  }

  private static Optional<Lesson> message(String said) {
    return Optional.of(Kind.PLAIN_MESSAGE.holds()).filter(_ -> PLAIN.matcher(said).find());
  }
}
