package dev.consilium.cli;

import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jline.reader.Candidate;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;

/**
 * Reads a live room's messages: with editing and Tab completion on a terminal, plainly otherwise.
 */
final class RoomPrompt {
  private RoomPrompt() {}

  /** The supplier is empty at the end of input. */
  static Supplier<Optional<String>> open(Terminal terminal, List<String> completions) {
    if (!terminal.isLive() || !terminal.hasKeyboard()) {
      Iterator<String> lines = StandardInput.lines(terminal).iterator();
      return () -> lines.hasNext() ? Optional.of(lines.next()) : Optional.empty();
    }
    LineReader reader =
        LineReaderBuilder.builder()
            // A message is prose: quotes, backslashes and ! mean nothing in it.
            .parser(new DefaultParser().quoteChars(new char[0]).escapeChars(null))
            .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
            .completer(
                (_, _, candidates) ->
                    completions.forEach(word -> candidates.add(new Candidate(word))))
            .build();
    return () -> {
      try {
        return Optional.of(reader.readLine("> "));
      } catch (EndOfFileException | UserInterruptException _) {
        return Optional.empty();
      }
    };
  }
}
