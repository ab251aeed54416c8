package dev.consilium.settings;

import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import org.apache.commons.lang3.BooleanUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * Something that the user can set, in the environment or in {@code .env}. Every one of Consilium's
 * own is declared here; a connection's are in its record.
 *
 * @param names the usual name first
 * @param parser turns its text into a value, or throws {@link InputException}
 * @param usual its value when unset, if it has one
 * @param choices the values to offer, if there are only a few
 */
public record Setting<T>(
    List<String> names, Function<String, T> parser, Optional<T> usual, List<String> choices) {
  public static final Setting<String> HOME = text("CONSULT_HOME");
  public static final Setting<String> THEME =
      choice("CONSULT_THEME", text -> text.toLowerCase(Locale.ROOT), "light", "dark").or("");

  public static final Setting<String> PROVIDER = text("CONSULT_PROVIDER");
  public static final Setting<String> TEAM = text("CONSULT_TEAM");
  public static final Setting<String> CHAIR_MODEL = text("CONSULT_CHAIR_MODEL");
  public static final Setting<String> EFFORT = oneOf("CONSULT_EFFORT", "low", "medium", "high");
  public static final Setting<Integer> CONTEXT = count("CONSULT_CONTEXT");
  public static final Setting<String> PRICES = text("CONSULT_PRICES").or("");
  public static final Setting<String> OLLAMA_URL = text("OLLAMA_URL");
  public static final Setting<String> LM_STUDIO_URL =
      text("LMSTUDIO_URL").or("http://localhost:1234/v1");
  public static final Setting<String> HUB_TOKEN = text("HF_TOKEN");
  public static final Setting<String> CERTIFICATES = text("SSL_CERT_FILE");

  public static final Setting<Double> MAX_COST =
      number("CONSULT_MAX_COST", dollars -> dollars).or(5.0);
  public static final Setting<Double> MAX_COST_PER_DAY =
      number("CONSULT_MAX_COST_PER_DAY", dollars -> dollars).or(25.0);
  public static final Setting<Integer> MAX_PER_HOUR = count("CONSULT_MAX_PER_HOUR").or(20);
  public static final Setting<Integer> MAX_PER_DAY = count("CONSULT_MAX_PER_DAY").or(100);
  public static final Setting<Duration> FIRST_RETRY =
      seconds("CONSULT_RETRY_SECONDS").or(Duration.ofSeconds(1));
  public static final Setting<Duration> STALL =
      seconds("CONSULT_STALL_SECONDS").or(Duration.ofMinutes(2));

  /** Clients often give up after 60 seconds. */
  public static final Setting<Duration> MCP_WAIT =
      seconds("CONSULT_MCP_WAIT_SECONDS").or(Duration.ofSeconds(43));

  public static final Setting<Boolean> MCP_READS_ALL =
      choice("CONSULT_MCP_SESSIONS", "all"::equalsIgnoreCase, "all").or(false);
  public static final Setting<List<Path>> MCP_ROOTS =
      choice(
              "CONSULT_MCP_ROOTS",
              text ->
                  Arrays.stream(StringUtils.split(text, File.pathSeparator))
                      .map(Home::path)
                      .toList())
          .or(List.of());

  public static final List<Setting<?>> ALL =
      List.of(
          HOME,
          THEME,
          PROVIDER,
          TEAM,
          CHAIR_MODEL,
          EFFORT,
          CONTEXT,
          PRICES,
          OLLAMA_URL,
          LM_STUDIO_URL,
          HUB_TOKEN,
          CERTIFICATES,
          MAX_COST,
          MAX_COST_PER_DAY,
          MAX_PER_HOUR,
          MAX_PER_DAY,
          FIRST_RETRY,
          STALL,
          MCP_WAIT,
          MCP_READS_ALL,
          MCP_ROOTS);

  /** One expert's own model. */
  public static Setting<String> modelOf(String expert) {
    return text("CONSULT_MODEL_" + expert.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", "_"));
  }

  public static Setting<String> text(String... names) {
    return new Setting<>(List.of(names), text -> text, Optional.empty(), List.of());
  }

  private static <T> Setting<T> choice(String name, Function<String, T> parser, String... choices) {
    return new Setting<>(List.of(name), parser, Optional.empty(), List.of(choices));
  }

  public static Setting<Boolean> flag(String name) {
    return choice(
        name,
        text ->
            Optional.ofNullable(BooleanUtils.toBooleanObject(text))
                .orElseThrow(
                    () -> new InputException(name + " is \"" + text + "\": use true or false.")),
        "true",
        "false");
  }

  public static Setting<String> oneOf(String name, String... choices) {
    return choice(
        name,
        text ->
            Arrays.stream(choices)
                .filter(text::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(
                    () ->
                        new InputException(
                            name
                                + " is \""
                                + text
                                + "\": use "
                                + Words.list(List.of(choices), "or")
                                + ".")),
        choices);
  }

  private static <T> Setting<T> number(String name, DoubleFunction<T> meaning) {
    return choice(
        name,
        text -> {
          if (!text.matches("\\$?(\\d+\\.?\\d*|\\.\\d+)") || !text.matches(".*[1-9].*")) {
            throw new InputException(
                name + " is \"" + text + "\": set it to a number above zero, or remove it.");
          }
          return meaning.apply(Double.parseDouble(text.replace("$", "")));
        });
  }

  private static Setting<Integer> count(String name) {
    return number(name, number -> (int) Math.ceil(number));
  }

  private static Setting<Duration> seconds(String name) {
    return number(name, seconds -> Duration.ofMillis((long) Math.ceil(seconds * 1000)));
  }

  private Setting<T> or(T value) {
    return new Setting<>(names, parser, Optional.of(value), choices);
  }

  public String name() {
    return names.getFirst();
  }

  /** Its name, for messages. */
  @Override
  public String toString() {
    return name();
  }
}
