package dev.consilium.models;

import static java.util.Comparator.comparingInt;

import dev.consilium.support.InputException;
import dev.consilium.support.Json;
import dev.consilium.support.Resources;
import dev.consilium.support.Words;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** The registry of connections, in the order in which the default is chosen. */
public record Connections(List<Connection> all) {
  public static final Connections KNOWN =
      new Connections(
          List.of(
              Json.read(
                  Resources.text(Connections.class, "connections.json"), Connection[].class)));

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

  public List<Connection> takingKeys() {
    return all.stream().filter(Connection::takesKey).toList();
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
        .filter(each -> Strings.CS.startsWith(key, each.keyPrefix()))
        .max(comparingInt(each -> StringUtils.length(each.keyPrefix())));
  }
}
