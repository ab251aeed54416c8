package dev.consilium.models;

import static java.util.Comparator.comparingInt;

import dev.consilium.settings.Settings;
import dev.consilium.support.InputException;
import dev.consilium.support.Json;
import dev.consilium.support.Resources;
import dev.consilium.support.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** The registry of connections, in the order in which the default is chosen. */
public record Connections(List<Connection> all) {
  public static final Connections KNOWN =
      new Connections(
          List.of(
              Json.read(
                  Resources.text(Connections.class, "connections.json"), Connection[].class)));

  private static final Pattern OWN_URL = Pattern.compile(Connection.OWN + "(\\w+)_URL");

  /** The known ones and the user's own. One of those takes the place of a known one of its name. */
  public static Connections of(Settings settings) {
    Map<String, Connection> byId = new LinkedHashMap<>();
    KNOWN.all.forEach(known -> byId.put(known.id(), known));
    settings.names().stream()
        .map(OWN_URL::matcher)
        .filter(Matcher::matches)
        .map(name -> own(name.group(1)))
        .forEach(own -> byId.put(own.id(), own));
    return new Connections(List.copyOf(byId.values()));
  }

  /** The user's own connection of this name. Stored sessions rely on what the first names mean. */
  public static Connection own(String name) {
    String id = name.toLowerCase(Locale.ROOT);
    return Connection.own(
        name, KNOWN.find(id).filter(Connection::established).isPresent() ? id + "_server" : id);
  }

  /** Those that make models which gateways serve too. */
  public List<Connection> vendors() {
    return all.stream().filter(Connection::vendor).toList();
  }

  public Optional<Connection> find(String name) {
    return all.stream()
        .filter(each -> Strings.CI.equalsAny(name.strip(), each.id(), each.alias()))
        .findFirst();
  }

  public Connection named(String name) {
    return find(name)
        .orElseThrow(
            () ->
                new InputException(
                    "There is no provider \"%s\": use %s."
                        .formatted(Words.excerpt(name, 40), Words.list(ids(), "or"))));
  }

  public Connection of(ModelRef model) {
    return named(model.connection());
  }

  public Connection embedded() {
    return all.stream().filter(Connection::isEmbedded).findFirst().orElseThrow();
  }

  public List<String> ids() {
    return all.stream().map(Connection::id).toList();
  }

  /** Present if {@code text} starts with a connection's name and a slash. */
  public Optional<ModelRef> qualified(String text) {
    String name = StringUtils.substringAfter(text, "/").strip();
    return find(StringUtils.substringBefore(text, "/"))
        .filter(_ -> !name.isEmpty())
        .map(connection -> connection.model(name));
  }

  /** The connection whose keys look most like this one. */
  public Optional<Connection> ofKey(String key) {
    return all.stream()
        .filter(
            each ->
                each.keyPrefix() != null
                    && Pattern.compile(each.keyPrefix()).matcher(key).lookingAt())
        .max(comparingInt(each -> StringUtils.length(each.keyPrefix())));
  }
}
