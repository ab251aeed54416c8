package dev.consilium.attachments;

import dev.consilium.support.Words;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A file that has been read and stored, and no longer depends on the original.
 *
 * @param text the hash of its text, with a form feed between pages; empty for an image
 * @param pdf the hash of the decrypted PDF, if it is one
 * @param figurePages the pages of a PDF, from 1, that hold more than text
 * @param pictures an image's views: the whole of it first, then close-ups or further pages. A text
 *     that was read out of a document has that document's pictures.
 * @param masked whether a credential was taken out of it
 * @param source which file it is: an absolute path with slashes, which is never sent or reported,
 *     or the hash of what was piped; empty if it was stored without one
 * @param lines how many lines a text has; 0 if it was stored without the count
 */
public record Attachment(
    String name,
    Kind kind,
    long bytes,
    int pages,
    int textTokens,
    String text,
    String pdf,
    List<Integer> figurePages,
    List<Picture> pictures,
    boolean masked,
    String source,
    int lines) {
  public Attachment {
    source = Objects.toString(source, "");
  }

  /** One whose source and lines are not known. */
  public Attachment(
      String name,
      Kind kind,
      long bytes,
      int pages,
      int textTokens,
      String text,
      String pdf,
      List<Integer> figurePages,
      List<Picture> pictures,
      boolean masked) {
    this(name, kind, bytes, pages, textTokens, text, pdf, figurePages, pictures, masked, "", 0);
  }

  public enum Kind {
    TEXT,
    IMAGE,
    PDF
  }

  /** A stored PNG or JPEG that every provider accepts. */
  public record Picture(
      String hash, String type, int width, int height, long bytes, String caption) {
    /** The same view, as a part of a document. */
    Picture within(String place) {
      return new Picture(
          hash, type, width, height, bytes, caption.isEmpty() ? place : place + ", " + caption);
    }

    /** Providers charge by area. */
    int tokens() {
      return width * height / 750 + 20;
    }
  }

  /** What providers charge, about, for the image of one page. */
  static final int PAGE_TOKENS = 1600;

  /** An estimate, for a provider that reads PDFs itself. */
  public int tokens() {
    return textTokens
        + lines * LineNumbers.TOKENS_PER_LINE
        + (kind == Kind.PDF ? pages * PAGE_TOKENS : 0)
        + pictures.stream().mapToInt(Picture::tokens).sum();
  }

  /** Such as "12 pages · about 21,000 tokens". */
  public String summary() {
    long rounded = new BigDecimal(tokens()).round(new MathContext(2)).longValue();
    return (kind == Kind.PDF || pages > 1 ? Words.count(pages, "page") + " · " : "")
        + (isIllustrated() ? Words.count(pictures.size(), "picture") + " · " : "")
        + "about "
        + Words.count(rounded, "token");
  }

  /** Whether it is a document's text that comes with pictures. */
  boolean isIllustrated() {
    return kind == Kind.TEXT && !pictures.isEmpty();
  }

  /** Whether both are the same file, if at different times. Without a source, the name decides. */
  public boolean isVersionOf(Attachment other) {
    if (source.isEmpty() || other.source.isEmpty()) {
      return name.equals(other.name)
          || (other.name.contains("/") && source.endsWith("/" + other.name));
    }
    return source.equals(other.source);
  }

  /** Whether it came from the folder with this source. Without a source, the name decides. */
  boolean isIn(String folder) {
    return source.isEmpty()
        ? IntStream.range(0, name.length())
            .anyMatch(i -> name.charAt(i) == '/' && folder.endsWith("/" + name.substring(0, i)))
        : source.startsWith(folder + "/");
  }

  Attachment named(String newName) {
    return as(newName, source);
  }

  Attachment as(String newName, String newSource) {
    return new Attachment(
        newName,
        kind,
        bytes,
        pages,
        textTokens,
        text,
        pdf,
        figurePages,
        pictures,
        masked,
        newSource,
        lines);
  }

  Attachment withLines(int count) {
    return new Attachment(
        name,
        kind,
        bytes,
        pages,
        textTokens,
        text,
        pdf,
        figurePages,
        pictures,
        masked,
        source,
        count);
  }

  public Stream<String> hashes() {
    return Stream.concat(Stream.of(text, pdf), pictures.stream().map(Picture::hash))
        .filter(hash -> !hash.isEmpty());
  }
}
