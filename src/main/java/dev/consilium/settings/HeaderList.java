package dev.consilium.settings;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.consilium.support.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** HTTP headers as people write them in one setting. */
public final class HeaderList {
  /** A line break, written or escaped, or a comma or semicolon before the next name. */
  private static final Pattern BETWEEN = Pattern.compile("\\R|\\\\n|[;,](?=\\s*[\\w-]+\\s*:)");

  private static final Pattern HEADER = Pattern.compile("([\\w-]+)\\s*[:=]\\s*(\\p{Print}*?);?");

  private HeaderList() {}

  /** Empty if any of {@code text} is neither {@code Name: value} nor a JSON object of those. */
  public static Optional<Map<String, String>> parse(String text) {
    Stream<String> lines =
        Json.treeOrMissing(text) instanceof ObjectNode json
            ? json.propertyStream().map(field -> field.getKey() + ": " + field.getValue().asText())
            : // Text from a web page has no-break spaces.
            BETWEEN.splitAsStream(text.replace('\u00a0', ' '));
    List<Matcher> headers =
        lines.filter(line -> !line.isBlank()).map(line -> HEADER.matcher(line.strip())).toList();
    return headers.stream().allMatch(Matcher::matches)
        ? Optional.of(
            headers.stream()
                .collect(
                    Collectors.toMap(
                        header -> header.group(1), header -> header.group(2), (_, later) -> later)))
        : Optional.empty();
  }
}
