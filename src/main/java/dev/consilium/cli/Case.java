package dev.consilium.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.support.InputException;
import dev.consilium.support.Json;
import dev.consilium.support.TextFiles;
import dev.consilium.support.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** One line of a file that {@code consult evaluate} reads. */
record Case(
    String id,
    String problem,
    List<Pattern> flaws,
    Optional<Path> repository,
    Optional<String> range) {
  static List<Case> in(Path file, boolean needsFlaws) {
    try {
      List<Case> cases =
          TextFiles.read(file)
              .lines()
              .filter(line -> !line.isBlank())
              .map(line -> of(line, file, needsFlaws))
              .toList();
      if (cases.isEmpty()) {
        throw new InputException(
            file + " has no cases: write one JSON object to a line, with an id and a problem.");
      }
      return cases;
    } catch (IOException | PatternSyntaxException e) {
      throw new InputException(
          file + " could not be read as cases (" + Words.excerpt("" + e.getMessage(), 100) + ").",
          e);
    }
  }

  private static Case of(String line, Path file, boolean needsFlaws) {
    JsonNode json = Json.treeOrMissing(line);
    List<String> patterns = json.path("flaws").findValuesAsText("pattern");
    if ((needsFlaws && patterns.isEmpty()) || !json.path("problem").isTextual()) {
      throw new InputException(
          "Each line of "
              + file
              + " needs a problem"
              + (needsFlaws ? " and flaws with a pattern" : "")
              + ", unlike: "
              + Words.excerpt(line, 60));
    }
    return new Case(
        json.path("id").asText("?"),
        json.path("problem").asText(),
        patterns.stream().map(p -> Pattern.compile(p, Pattern.CASE_INSENSITIVE)).toList(),
        Optional.ofNullable(json.path("repo").textValue()).map(file::resolveSibling),
        Optional.ofNullable(json.path("diff").textValue()));
  }
}
