package dev.consilium.documents;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.consilium.support.Json;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.jsoup.Jsoup;

/** A Jupyter notebook's cells and text output, without what is encoded. */
public final class Notebook {
  private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;?]*+[A-Za-z]");

  /** Base64, but not from inside an escape, and not a long number or a sequence in one case. */
  private static final Pattern ENCODED =
      Pattern.compile(
          "(?<![A-Za-z0-9+/\\\\])(?=[A-Za-z0-9+/]{60})(?=[^\"]{0,500}[a-z])(?=[^\"]{0,500}[A-Z])[A-Za-z0-9+/]{500,}+={0,2}");

  /** How Python shows an object that has only a richer form. */
  private static final Pattern PLACEHOLDER =
      Pattern.compile("<[^<>\\n]*+>|\\w+\\(.*(?:value|children)=.*\\)");

  private static final String GONE = "[encoded data left out]";

  private final Extract extract;
  private final String language;

  private Notebook(Extract extract, String language) {
    this.extract = extract;
    this.language = language;
  }

  /** Empty if the text is not a notebook. */
  public static Optional<String> read(String name, String text, Extract extract) {
    boolean named = Strings.CI.endsWith(name, ".ipynb");
    if (!named && !(text.contains("\"nbformat\"") && text.stripLeading().startsWith("{"))) {
      return Optional.empty();
    }
    // Taken out first, since one string can be longer than the parser accepts.
    String lean = ENCODED.matcher(text).replaceAll(GONE);
    JsonNode notebook = parsed(lean);
    List<JsonNode> cells =
        Stream.concat(
                notebook.path("cells").valueStream(),
                notebook
                    .path("worksheets")
                    .valueStream()
                    .flatMap(sheet -> sheet.path("cells").valueStream()))
            .toList();
    if (!notebook.has("nbformat") || !(notebook.has("cells") || notebook.has("worksheets"))) {
      // One with a merge conflict, say, which may be the very question.
      if (named && lean.length() < text.length()) {
        extract.leaveOut(
            "encoded output", "it is not a valid notebook, so the rest is sent as it is");
      }
      return Optional.of(lean).filter(_ -> named);
    }
    JsonNode about = notebook.path("metadata");
    Notebook reader =
        new Notebook(
            extract,
            about
                .at("/language_info/name")
                .asText(about.at("/kernelspec/language").asText())
                .replaceAll("[^\\w+#-]", ""));
    return Optional.of(
        Blocks.join(
            IntStream.range(0, cells.size()).mapToObj(i -> reader.cell(cells.get(i), i + 1))));
  }

  /** Python writes NaN into JSON, and an edit by hand may leave a comma or a comment. */
  private static JsonNode parsed(String json) {
    try {
      return Json.MAPPER
          .reader()
          .withFeatures(
              JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
              JsonReadFeature.ALLOW_TRAILING_COMMA,
              JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .readTree(json);
    } catch (JsonProcessingException _) {
      return MissingNode.getInstance();
    }
  }

  /** The order in which cells ran is often the cause of a notebook's fault. */
  private String cell(JsonNode cell, int number) {
    String source = kept(text(cell.has("input") ? cell.path("input") : cell.path("source")));
    cell.path("attachments").forEach(_ -> extract.leaveOut("image"));
    if (!cell.path("cell_type").asText().equals("code")) {
      return source.isBlank() ? "" : "\n[cell " + number + "]\n" + source.stripTrailing();
    }
    JsonNode count =
        cell.has("prompt_number") ? cell.path("prompt_number") : cell.path("execution_count");
    String body =
        Blocks.join(
            Stream.of(
                Blocks.code(language, source),
                Blocks.labelled(
                    "Output", Blocks.join(cell.path("outputs").valueStream().map(this::output)))));
    return body.isBlank()
        ? ""
        : "\n[cell "
            + number
            + (count.asInt() > 0 ? ", run " + count.asInt() : ", not run")
            + "]\n"
            + body;
  }

  private String output(JsonNode output) {
    if (output.has("ename")) {
      String trace =
          output.path("traceback").valueStream().map(JsonNode::asText).collect(joining("\n"));
      return printed(
          trace.isBlank()
              ? output.path("ename").asText() + ": " + output.path("evalue").asText()
              : trace);
    }
    // Before version 4 an output held its forms itself, under shorter names.
    JsonNode forms = output.has("data") ? output.path("data") : output;
    String plain = text(forms.has("text") ? forms.path("text") : forms.path("text/plain"));
    boolean told =
        !plain.isBlank() && (forms.has("text") || !PLACEHOLDER.matcher(plain.strip()).matches());
    List<String> kinds = forms.propertyStream().map(Map.Entry::getKey).toList();
    if (kinds.stream().anyMatch(kind -> kind.matches("image/.*|png|jpeg|svg"))) {
      return Blocks.join(Stream.of(told ? printed(plain) : "", extract.gap("image", "")));
    }
    if (told) {
      return printed(plain);
    }
    String rich =
        Stream.of(
                text(forms.path("text/markdown")),
                text(forms.path("text/latex")),
                forms.has("application/json") ? forms.path("application/json").toString() : "")
            .filter(form -> !form.isBlank())
            .findFirst()
            .orElseGet(
                () ->
                    forms.has("text/html")
                        ? Html.text(
                            Jsoup.parse(text(forms.path("text/html"))),
                            extract,
                            _ -> Optional.empty())
                        : "");
    if (!rich.isBlank()) {
      return kept(rich);
    }
    return kinds.stream().anyMatch(kind -> kind.matches("application/.*|text/html"))
        ? extract.gap("interactive output", "")
        : printed(plain);
  }

  /** As a terminal would leave it: a progress bar keeps only its last state. */
  private String printed(String text) {
    return kept(
        Arrays.stream(COLOUR.matcher(text).replaceAll("").split("\n", -1))
            .map(String::stripTrailing)
            .map(
                line ->
                    line.substring(Math.max(line.lastIndexOf('\r'), line.lastIndexOf('\b')) + 1))
            .collect(joining("\n"))
            .stripTrailing());
  }

  private String kept(String text) {
    if (text.contains(GONE)) {
      extract.leaveOut("encoded value");
    }
    return text;
  }

  private static String text(JsonNode node) {
    return node.isArray()
        ? node.valueStream().map(JsonNode::asText).collect(joining())
        : node.asText("");
  }
}
