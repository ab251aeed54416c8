package dev.consilium.settings;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Named values from the environment and from {@code .env}; the environment wins. Immutable. */
public final class Settings {
  /** What stands in place of a credential. */
  public static final String MASK = "[redacted]";

  /** From this length, a key is no part of a longer word by chance. */
  private static final int UNMISTAKABLE = 16;

  /** A few plain words, a number or a path: what is set for a server that wants no key. */
  private static final Pattern STAND_IN =
      Pattern.compile(
          "(?=.{0,23}$)(?:(?:[A-Z]?[a-z]{2,}+|[A-Z]++(?![a-z])|a\\b)[ _./-]?)++|\\d{1,11}|(?:/[a-z._-]++)++");

  private static final Pattern KEY_VARIABLE =
      Pattern.compile(".*_(API_KEY|TOKEN)|CONSULT_CONNECTION_.*_KEY|AWS_BEARER_TOKEN_.*");
  private static final Pattern SECRET_NAME =
      Pattern.compile("(?i)auth|key|token|secret|cookie|password|^sig|^code$");

  private final Map<String, String> environment;
  private final Map<String, String> file;
  private final Home home;

  private Settings(Map<String, String> environment, Map<String, String> file, Home home) {
    this.environment = environment;
    this.file = file;
    this.home = home;
  }

  public static Settings load(Map<String, String> environment) {
    Home home = Home.from(environment);
    return new Settings(Map.copyOf(environment), new EnvFile(home.envFile()).read(), home);
  }

  public Settings reloaded() {
    return load(environment);
  }

  /** These settings as they would be after {@link #save}. */
  public Settings with(Map<String, String> changes) {
    Map<String, String> changed = new HashMap<>(file);
    changed.putAll(changes);
    return new Settings(environment, changed, home);
  }

  /** The same home, with nothing set but {@code values}. */
  public Settings only(Map<String, String> values) {
    return new Settings(values, Map.of(), home);
  }

  public void save(Map<String, String> changes) {
    home.folder("");
    new EnvFile(home.envFile()).update(changes);
  }

  /** What {@code .env} holds, whether or not the environment overrides it. */
  public String saved(Setting<?> setting) {
    return first(file, setting.names()).orElse("");
  }

  public boolean isOverridden(Setting<?> setting) {
    return first(environment, setting.names()).isPresent();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Settings that
        && file.equals(that.file)
        && environment.equals(that.environment);
  }

  @Override
  public int hashCode() {
    return Objects.hash(file, environment);
  }

  /** The names of all that is set, in order. */
  public SortedSet<String> names() {
    return Stream.concat(environment.keySet().stream(), file.keySet().stream())
        .filter(name -> variable(name).isPresent())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  public Home home() {
    return home;
  }

  /**
   * The text under any of these names, for other programs' variables. A blank one counts as unset.
   */
  public Optional<String> variable(String... names) {
    return first(environment, List.of(names)).or(() -> first(file, List.of(names)));
  }

  /** Empty if it is unset and has no usual value. */
  public <T> Optional<T> find(Setting<T> setting) {
    return variable(setting.names().toArray(String[]::new))
        .map(setting.parser())
        .or(setting::usual);
  }

  /** Of a setting that has a usual value. */
  public <T> T get(Setting<T> setting) {
    return find(setting).orElseThrow();
  }

  /** {@code text} with every configured key masked, unless it could be ordinary text. */
  public String redact(String text) {
    String safe = text;
    for (String key : keys()) {
      if (key.length() >= UNMISTAKABLE) {
        safe = safe.replace(key, MASK);
      } else if (safe.contains(key)) {
        safe = safe.replaceAll("(?<!\\p{Alnum})" + Pattern.quote(key) + "(?!\\p{Alnum})", MASK);
      }
    }
    return safe;
  }

  /** Longest first, since one key may start with another. */
  private List<String> keys() {
    return Stream.concat(environment.entrySet().stream(), file.entrySet().stream())
        .flatMap(entry -> credentials(entry.getKey(), entry.getValue().strip()))
        .filter(value -> value.length() >= 8 && !STAND_IN.matcher(value).matches())
        .distinct()
        .sorted(Comparator.comparingInt(String::length).reversed())
        .toList();
  }

  /** A key is also a key in a header, or in the query of an address. */
  private static Stream<String> credentials(String name, String value) {
    if (name.endsWith("_HEADERS")) {
      return HeaderList.parse(value).orElse(Map.of()).entrySet().stream()
          .filter(header -> SECRET_NAME.matcher(header.getKey()).find())
          .map(header -> header.getValue().replaceFirst(".* ", ""));
    }
    if (name.endsWith("_URL") || name.endsWith("_ENDPOINT")) {
      return Arrays.stream(StringUtils.split(StringUtils.substringAfter(value, "?"), '&'))
          .filter(pair -> SECRET_NAME.matcher(StringUtils.substringBefore(pair, "=")).find())
          .map(pair -> StringUtils.substringAfter(pair, "="));
    }
    return Stream.of(value).filter(_ -> KEY_VARIABLE.matcher(name).matches());
  }

  private static Optional<String> first(Map<String, String> source, List<String> names) {
    return names.stream()
        .map(name -> source.getOrDefault(name, "").strip())
        .filter(value -> !value.isEmpty())
        .findFirst();
  }
}
