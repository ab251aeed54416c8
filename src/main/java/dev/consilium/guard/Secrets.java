package dev.consilium.guard;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.regex.MatchResult;
import org.apache.commons.lang3.StringUtils;

/** Finds credentials in a text by running each rule where one of its keywords stands. */
final class Secrets {
  private static final JsonNode SHAPES = Rules.read("shapes.yaml");
  private static final Regex KEY_MARKER = Regex.of(SHAPES.required("keyMarker"));
  private static final Regex KEY_START = Regex.of(SHAPES.required("keyStart"));
  private static final Regex WORD_START =
      new Regex("(?<![A-Za-z\\d])|(?<=\\\\[nrt]|%[23][\\dA-F])");
  private static final Regex WORDS =
      new Regex("(?:(?:[a-z]{1,14}+|\\d{1,4}+)(?:[_.-]|$))++|.*(?i:x{12}).*");
  private static final Regex PART =
      new Regex(
          "(?<![^\\n])(?:(?:\\+\\+\\+ (?!/dev/null)|--- (?=[^\\n]{1,400}+\\n\\+\\+\\+ /dev/null))"
              + "(\\S{1,300}+)(?:[^\\n]{0,100}+\\n(?=\\+\\+\\+ /dev/null))?|```(\\w{0,20}+)(?=\\s|\\z))");
  private static final Regex MANIFEST = new Regex("(?m)^\\W{0,9}apiVersion\\W");
  private static final Regex PROGRAM = new Regex("(?i)^\\s*+(?:#!|<!doctype|<html|<\\?php)");
  private static final Regex SENTENCE = new Regex("^(?:[\\p{L},.']++ ){5}");
  private static final Keywords KEYWORDS = keywords();

  private Secrets() {}

  private static Keywords keywords() {
    Keywords keywords = new Keywords();
    for (JsonNode rule : SHAPES.required("tokens")) {
      Regex body = Regex.of(rule.required("body"));
      for (String prefix : Rules.words(rule.required("prefixes"))) {
        keywords.add(List.of(prefix), (page, at) -> token(page, at, prefix, body));
      }
    }
    for (JsonNode rule : SHAPES.required("places")) {
      Regex match = Regex.of(rule.required("match"));
      keywords.add(Rules.words(rule.required("keywords")), (page, at) -> place(page, at, match));
    }
    for (JsonNode rule : SHAPES.required("calls")) {
      int position = rule.required("argument").asInt();
      for (String name : Rules.words(rule.required("names"))) {
        keywords.add(
            List.of(name), (page, at) -> Calls.argument(page, at + name.length(), position));
      }
    }
    keywords.addEverywhere(Rules.words(SHAPES.required("keyKeywords")), Secrets::privateKey);
    keywords.add(Rules.words(Name.RULES.required("keywords")), NamedValues::at);
    keywords.add(List.of("value"), NamedValues::valueFirst);
    keywords.add(List.of("cookie"), Cookies::header);
    keywords.add(List.of("kind", "type"), Blocks::manifest);
    keywords.add(List.of("insert into"), Columns::insert);
    keywords.add(List.of("+++ ", "--- ", "```"), Secrets::part);
    return keywords;
  }

  /** {@code fileName} is empty for what was typed. */
  static String mask(String fileName, String text) {
    FileKind kind = FileKind.of(fileName);
    ScannedText page = scan(text, kind);
    for (DiffSide side : DiffSide.of(page)) {
      ScannedText scanned = scan(side.text(), kind);
      Blocks.dataOfUnknownKind(scanned);
      side.copyMasks(scanned);
    }
    return page.result();
  }

  private static ScannedText scan(String text, FileKind kind) {
    ScannedText page =
        new ScannedText(
            text, kind == FileKind.SECRETS && isDocument(text) ? FileKind.UNKNOWN : kind);
    if (page.kind == FileKind.SECRETS) {
      // A manifest says itself which of its values are secret.
      if (!MANIFEST.isIn(text)) {
        Blocks.everyValue(page, 0, text.length());
      }
      page.kind = FileKind.CONFIG;
    }
    KEYWORDS.scan(page);
    return page;
  }

  /** A page or a script about passwords can have the name of a list of them. */
  private static boolean isDocument(String text) {
    List<String> lines = StringUtils.left(text, 4000).lines().filter(it -> !it.isBlank()).toList();
    long sentences =
        lines.stream().filter(line -> SENTENCE.isIn(line) && Literals.isProse(line)).count();
    return PROGRAM.isIn(StringUtils.left(text, 100)) || sentences >= Math.max(5, lines.size() / 4);
  }

  /**
   * A file in a diff, or a fenced block, is read as what its heading says. A deleted file has only
   * its old name.
   */
  private static void part(ScannedText page, int at) {
    MatchResult part = page.match(PART, at);
    if (part == null || !page.isMixed) {
      return;
    }
    page.kind = FileKind.of(part.group(1) == null ? "block." + part.group(2) : part.group(1));
    boolean isCredentials = part.group(1) != null && FileKind.isCredentials(part.group(1));
    if (page.kind == FileKind.SECRETS || isCredentials) {
      Blocks.everyChange(page, page.nextLine(part.end()));
      page.kind = FileKind.CONFIG;
    }
  }

  private static void token(ScannedText page, int at, String prefix, Regex body) {
    if (page.text.startsWith(prefix, at) && page.has(WORD_START, at)) {
      int from = at + prefix.length();
      int end = page.end(body, from);
      if (end >= 0 && (end - from > 100 || !WORDS.matches(page.text.substring(from, end)))) {
        page.mask(at, end);
      }
    }
  }

  private static void place(ScannedText page, int at, Regex match) {
    MatchResult found = page.match(match, at);
    if (found == null) {
      return;
    }
    if (found.groupCount() == 0) {
      new Value(page, Name.CERTAIN).word(found.end());
    }
    for (int group = 1; group <= found.groupCount(); group++) {
      if (found.group(group) != null && !Literals.isStandIn(found.group(group))) {
        page.mask(found.start(group), found.end(group));
      }
    }
  }

  private static void privateKey(ScannedText page, int at) {
    int body = !page.isMasked(at) && page.has(KEY_START, at) ? at : page.end(KEY_MARKER, at);
    if (body >= 0) {
      KeyBodies.mask(page, body);
    }
  }

  /** Whether a file is a private key, as opposed to mentioning one. */
  static boolean isPrivateKey(String text) {
    String start = StringUtils.left(text, 12_000).strip();
    boolean wrapsAKey =
        start.startsWith("-----BEGIN")
            || start.startsWith("Bag Attributes")
            || (start.startsWith("{") && start.contains("\"service_account\""));
    return start.startsWith("PuTTY-User-Key-File") || (wrapsAKey && KEY_MARKER.isIn(start));
  }
}
