package dev.consilium.attachments;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import dev.consilium.models.ModelRef;
import dev.consilium.models.ModelTraits;
import dev.consilium.models.Prompt;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Attachments in the form that one model takes. Making one reads no file, and fails with advice if
 * the model cannot take them.
 */
public final class Packing {
  private static final int PAGE_SIDE = 1500;
  private static final int DRAWN_PAGE_BYTES = 200_000;
  private static final int FRAME_TOKENS = 20;

  private final List<Attachment> attachments;
  private final ModelRef model;
  private final ModelTraits traits;
  private final Attachments store;
  private final Blobs blobs;
  private final boolean nativePdf;

  Packing(
      List<Attachment> attachments,
      ModelRef model,
      ModelTraits traits,
      int room,
      Attachments store,
      Blobs blobs) {
    this.attachments = attachments;
    this.model = model;
    this.traits = traits;
    this.store = store;
    this.blobs = blobs;
    nativePdf =
        traits.readsPdf() && traits.seesImages() && tokens(true) <= room && fitsRequest(true);
    for (Attachment attachment : attachments) {
      if (!traits.seesImages()
          && attachment.textTokens() <= attachment.pages()
          && attachment.kind() != Attachment.Kind.TEXT) {
        throw new InputException(
            "%s cannot see images, and %s has no text: leave it out, describe it in words, or use a model with vision."
                .formatted(model.shortName(), attachment.name()));
      }
    }
    if (tokens() > room) {
      String largest =
          attachments.stream()
              .max(comparingInt(Attachment::tokens))
              .map(a -> "leave out " + a.name())
              .orElse("shorten the problem");
      throw new InputException(
          "The material is about %s too long for the context of %s (%s): %s, or use a model with a larger one."
              .formatted(
                  Words.count(tokens() - (long) room, "token"),
                  model.shortName(),
                  Words.number(traits.context()),
                  largest));
    }
    if (!fitsRequest(nativePdf)) {
      throw new InputException(
          "The attachments' images and pages are more than %s takes in one request (%d MB, %d images): leave some out."
              .formatted(
                  model.shortName(),
                  traits.requestLimits().megabytes(),
                  traits.requestLimits().images()));
    }
  }

  public int tokens() {
    return tokens(nativePdf);
  }

  private int tokens(boolean whole) {
    return attachments.stream()
        .mapToInt(
            a ->
                FRAME_TOKENS
                    + (a.kind() != Attachment.Kind.PDF || isWhole(a, whole)
                        ? a.tokens()
                        : a.textTokens() + drawn(a).size() * Attachment.PAGE_TOKENS))
        .sum();
  }

  /** A PDF that had a credential lacks that page, whose text must then go separately. */
  private static boolean isWhole(Attachment attachment, boolean whole) {
    return whole && attachment.kind() == Attachment.Kind.PDF && !attachment.masked();
  }

  private List<Integer> drawn(Attachment pdf) {
    return traits.seesImages() ? pdf.figurePages() : List.of();
  }

  private boolean fitsRequest(boolean whole) {
    long bytes = 0;
    int images = 0;
    for (Attachment a : attachments) {
      images += isWhole(a, whole) ? a.pages() : drawn(a).size() + a.pictures().size();
      long binary =
          isWhole(a, whole)
              ? a.bytes()
              : (long) drawn(a).size() * DRAWN_PAGE_BYTES
                  + a.pictures().stream().mapToLong(Attachment.Picture::bytes).sum();
      bytes +=
          binary * 4 / 3
              + (isWhole(a, whole)
                  ? 0
                  : 4L * (a.textTokens() + a.lines() * LineNumbers.TOKENS_PER_LINE));
    }
    return bytes <= (long) traits.requestLimits().megabytes() << 20
        && images <= traits.requestLimits().images();
  }

  /** What this model will not get to see. */
  public List<String> notes() {
    return attachments.stream()
        .filter(a -> !traits.seesImages() && !a.figurePages().isEmpty())
        .map(
            a ->
                "%s cannot see images, so it gets the text of %s but not the figures on %s; a model with vision would get both."
                    .formatted(
                        model.shortName(), a.name(), Words.count(a.figurePages().size(), "page")))
        .toList();
  }

  /** Loads the contents. {@code quote} keeps text from closing its frame. */
  public List<Prompt.Part> parts(UnaryOperator<String> quote) {
    List<Prompt.Part> parts = new ArrayList<>();
    for (Attachment attachment : attachments) {
      String opening = "<attachment name=\"" + attachment.name() + "\">\n";
      if (isWhole(attachment, nativePdf)) {
        parts.add(new Prompt.Text(opening));
        parts.add(media("application/pdf", blobs.bytes(attachment.pdf()), attachment.tokens()));
      } else {
        parts.add(new Prompt.Text(opening + quote.apply(text(attachment))));
        addPictures(attachment, parts);
      }
      parts.add(new Prompt.Text("</attachment>"));
    }
    return parts;
  }

  private String text(Attachment attachment) {
    if (attachment.kind() == Attachment.Kind.TEXT) {
      return LineNumbers.added(store.lines(attachment), 1);
    }
    List<String> pages = store.pages(attachment);
    return IntStream.range(0, pages.size())
        .mapToObj(i -> "[page " + (i + 1) + "]\n" + pages.get(i))
        .collect(joining("\n\n"));
  }

  private void addPictures(Attachment attachment, List<Prompt.Part> parts) {
    List<Integer> pages = drawn(attachment);
    List<Pictures.Encoded> images =
        pages.isEmpty()
            ? List.of()
            : PdfIntake.draw(blobs.file(attachment.pdf()), pages, PAGE_SIDE);
    for (int i = 0; i < images.size(); i++) {
      parts.add(new Prompt.Text("[image of page " + pages.get(i) + "]"));
      parts.add(media(images.get(i).type(), images.get(i).bytes(), Attachment.PAGE_TOKENS));
    }
    for (Attachment.Picture picture : attachment.pictures()) {
      if (!picture.caption().isEmpty()) {
        parts.add(new Prompt.Text("[" + picture.caption() + "]"));
      }
      parts.add(media(picture.type(), blobs.bytes(picture.hash()), picture.tokens()));
    }
  }

  private static Prompt.Media media(String type, byte[] content, int tokens) {
    return new Prompt.Media(type, Base64.getEncoder().encodeToString(content), tokens);
  }
}
