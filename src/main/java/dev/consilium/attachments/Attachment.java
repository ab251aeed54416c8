package dev.consilium.attachments;

import dev.consilium.support.Words;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.stream.Stream;

/**
 * A file that has been read and stored, and no longer depends on the original.
 *
 * @param text the hash of its text, with a form feed between pages; empty for an image
 * @param pdf the hash of the decrypted PDF, if it is one
 * @param figurePages the pages of a PDF, from 1, that hold more than text
 * @param pictures an image's views: the whole of it first, then close-ups or further pages
 * @param masked whether a credential was taken out of it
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
    boolean masked) {
  public enum Kind {
    TEXT,
    IMAGE,
    PDF
  }

  /** A stored PNG or JPEG that every provider accepts. */
  public record Picture(
      String hash, String type, int width, int height, long bytes, String caption) {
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
        + (kind == Kind.PDF ? pages * PAGE_TOKENS : 0)
        + pictures.stream().mapToInt(Picture::tokens).sum();
  }

  /** Such as "12 pages · about 21,000 tokens". */
  public String summary() {
    long rounded = new BigDecimal(tokens()).round(new MathContext(2)).longValue();
    return (kind == Kind.PDF || pages > 1 ? Words.count(pages, "page") + " · " : "")
        + "about "
        + Words.count(rounded, "token");
  }

  public Stream<String> hashes() {
    return Stream.concat(Stream.of(text, pdf), pictures.stream().map(Picture::hash))
        .filter(hash -> !hash.isEmpty());
  }
}
