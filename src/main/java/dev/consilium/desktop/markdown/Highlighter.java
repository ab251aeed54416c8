package dev.consilium.desktop.markdown;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.swing.text.Segment;
import org.fife.ui.rsyntaxtextarea.Token;
import org.fife.ui.rsyntaxtextarea.TokenMaker;
import org.fife.ui.rsyntaxtextarea.TokenMakerFactory;
import org.fife.ui.rsyntaxtextarea.TokenTypes;

/** Colours code with RSyntaxTextArea's lexers. */
final class Highlighter {
  private static final Line.Ink CODE = Line.Ink.PLAIN.with("md-code-text");
  private static final Map<String, String> LEXER_NAMES =
      Map.ofEntries(
          Map.entry("sh", "unix"),
          Map.entry("bash", "unix"),
          Map.entry("shell", "unix"),
          Map.entry("js", "javascript"),
          Map.entry("jsx", "javascript"),
          Map.entry("ts", "typescript"),
          Map.entry("tsx", "typescript"),
          Map.entry("py", "python"),
          Map.entry("yml", "yaml"),
          Map.entry("go", "golang"),
          Map.entry("csharp", "cs"),
          Map.entry("postgresql", "sql"),
          Map.entry("toml", "ini"),
          Map.entry("hcl", "ruby"),
          Map.entry("terraform", "ruby"));
  private static final Map<String, TokenMaker> LEXERS = new HashMap<>();

  private Highlighter() {}

  /** A lexer serves one text at a time. */
  static synchronized List<List<Line.Span>> lines(String code, String language) {
    TokenMakerFactory factory = TokenMakerFactory.getDefaultInstance();
    String name = "text/" + LEXER_NAMES.getOrDefault(language, language);
    TokenMaker lexer =
        LEXERS.computeIfAbsent(
            factory.keySet().contains(name) ? name : "text/plain", factory::getTokenMaker);
    List<List<Line.Span>> lines = new ArrayList<>();
    int state = TokenTypes.NULL;
    for (String line : code.lines().toList()) {
      List<Line.Span> spans = new ArrayList<>();
      Token token = lexer.getTokenList(new Segment(line.toCharArray(), 0, line.length()), state, 0);
      for (; token != null; token = token.getNextToken()) {
        state = token.getType();
        if (token.isPaintable()) {
          append(spans, token.getLexeme(), ink(token));
        }
      }
      lines.add(spans);
    }
    return lines;
  }

  /** Fewer spans mean fewer nodes, and no character split between two. */
  private static void append(List<Line.Span> spans, String text, Line.Ink ink) {
    boolean continues = !spans.isEmpty() && spans.getLast().ink().equals(ink);
    spans.add(new Line.Span((continues ? spans.removeLast().text() : "") + text, ink));
  }

  private static Line.Ink ink(Token token) {
    return switch (token.getType()) {
      case TokenTypes.RESERVED_WORD, TokenTypes.RESERVED_WORD_2, TokenTypes.MARKUP_TAG_NAME ->
          CODE.with("md-keyword");
      case TokenTypes.LITERAL_STRING_DOUBLE_QUOTE,
          TokenTypes.LITERAL_CHAR,
          TokenTypes.LITERAL_BACKQUOTE ->
          CODE.with("md-string");
      case TokenTypes.LITERAL_NUMBER_DECIMAL_INT,
          TokenTypes.LITERAL_NUMBER_FLOAT,
          TokenTypes.LITERAL_BOOLEAN,
          TokenTypes.DATA_TYPE,
          TokenTypes.FUNCTION,
          TokenTypes.VARIABLE,
          TokenTypes.ANNOTATION ->
          CODE.with("md-literal");
      default -> token.isComment() ? CODE.with("md-muted") : CODE;
    };
  }
}
