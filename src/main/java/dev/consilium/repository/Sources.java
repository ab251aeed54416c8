package dev.consilium.repository;

import dev.consilium.attachments.Bulk;
import dev.consilium.attachments.Excerpt;
import dev.consilium.guard.Guard;
import dev.consilium.support.InputException;
import dev.consilium.support.TextFiles;
import dev.consilium.support.Words;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.commons.lang3.ArrayUtils;
import org.eclipse.jgit.errors.MissingObjectException;

/** The one way from a repository's file to text that may be sent. */
record Sources(Tree tree, Guard guard) {
  static final int MOST_BYTES = 5 << 20;

  /** The same whatever the reason, so that it tells nothing of what the guard keeps back. */
  static final String ABSENT =
      "it does not exist, or is a link, a submodule, ignored or a credential file";

  private static final int LONGEST_LINE = 1200;

  /** {@code lines} are masked. There are none if there is an {@code obstacle}. */
  record Source(
      String path,
      List<String> lines,
      String unmasked,
      boolean isMasked,
      Optional<String> obstacle) {
    static final Source EMPTY = new Source("", List.of(), "", false, Optional.empty());

    Optional<Bulk> bulk() {
      return Bulk.of(path, unmasked);
    }

    /** Lines {@code from} to {@code to}, as far as it has them, with very long ones cut. */
    Excerpt part(int from, int to) {
      Excerpt part = new Excerpt(path, 1, lines, lines.size()).part(from, to);
      return new Excerpt(
          path,
          part.first(),
          part.lines().stream().map(line -> Words.abridged(line, LONGEST_LINE)).toList(),
          part.total());
    }

    Excerpt whole() {
      return part(1, lines.size());
    }
  }

  Source read(String path) {
    return read(path, _ -> true);
  }

  /** Empty unless its text is {@code wanted}, which saves masking it. */
  Source read(String path, Predicate<String> wanted) {
    try {
      Optional<Tree.Entry> file = tree.find(path).filter(entry -> !entry.isFolder());
      if (file.isEmpty()) {
        return unread(path, ABSENT);
      }
      byte[] bytes = tree.bytes(file.get(), MOST_BYTES + 1);
      if (isBinary(bytes)) {
        return unread(path, "it is not text");
      }
      if (bytes.length > MOST_BYTES) {
        return unread(path, "it is over 5 MB");
      }
      String text = withPlainLineEnds(TextFiles.verbatim(bytes));
      if (!wanted.test(text)) {
        return Source.EMPTY;
      }
      if (guard.isPrivateKey(text)) {
        return unread(path, ABSENT);
      }
      String masked = guard.mask(tree.root().getFileName() + "/" + path, text);
      return new Source(path, linesOf(masked), text, !masked.equals(text), Optional.empty());
    } catch (MissingObjectException e) {
      // Called unreadable, the file would go unreviewed.
      throw new InputException(
          "Git does not have the content of "
              + Words.line(path)
              + " here: if the clone is partial, fetch it whole.",
          e);
    } catch (IOException _) {
      return unread(path, "it could not be read");
    }
  }

  /** A lone CR ends a line only in a file that has no other line ends. */
  private static String withPlainLineEnds(String text) {
    return text.contains("\n") ? text.replace("\r\n", "\n") : text.replace('\r', '\n');
  }

  /** Numbered as Git numbers them. A CR is shown, since some languages end a comment there. */
  static List<String> linesOf(String text) {
    return text.replace('\r', '␍').lines().toList();
  }

  private static Source unread(String path, String why) {
    return new Source(path, List.of(), "", false, Optional.of(why));
  }

  /** Git's own test, except that UTF-16 is text. */
  static boolean isBinary(byte[] bytes) {
    return !isUtf16(bytes)
        && ArrayUtils.contains(ArrayUtils.subarray(bytes, 0, TextFiles.SNIFFED_BYTES), (byte) 0);
  }

  static boolean isUtf16(byte[] bytes) {
    return bytes.length > 1
        && ((bytes[0] == -1 && bytes[1] == -2) || (bytes[0] == -2 && bytes[1] == -1));
  }
}
