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
import java.util.stream.Stream;

/**
 * Attachments in the form that one model takes. Making one reads no file, and fails with advice if
 * the model cannot take them.
 */
public final class Packing {
  private static final int PAGE_SIDE = 1500;
  private static final int DRAWN_PAGE_BYTES = 200_000;
  private static final int FRAME_TOKENS = 20;

  /** The words that stand for a picture in a document's text. */
  private static final int MARK_TOKENS = 4;

  private final List<Attachment> attachments;
  private final ModelRef model;
  private final ModelTraits traits;
  private final Attachments store;
  private final Blobs blobs;
  private final boolean nativePdf;

  /** Whether documents go with their pictures, which the user has no way to leave out. */
  private final boolean illustrated;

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
    illustrated = traits.seesImages() && tokens(false, true) <= room && fitsRequest(false, true);
    nativePdf =
        traits.readsPdf()
            && traits.seesImages()
            && tokens(true, illustrated) <= room
            && fitsRequest(true, illustrated);
    for (Attachment attachment : attachments) {
      if (!traits.seesImages() && hasNoText(attachment)) {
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
    if (!fitsRequest(nativePdf, illustrated)) {
      throw new InputException(
          "The attachments' images and pages are more than %s takes in one request (%d MB, %d images): leave some out."
              .formatted(
                  model.shortName(),
                  traits.requestLimits().megabytes(),
                  traits.requestLimits().images()));
    }
  }

  private static boolean hasNoText(Attachment a) {
    return a.kind() == Attachment.Kind.TEXT
        ? a.isIllustrated() && a.textTokens() <= a.pictures().size() * MARK_TOKENS
        : a.textTokens() <= a.pages();
  }

  public int tokens() {
    return tokens(nativePdf, illustrated);
  }

  private int tokens(boolean whole, boolean withPictures) {
    return attachments.stream()
        .mapToInt(
            a ->
                FRAME_TOKENS
                    + (a.kind() != Attachment.Kind.PDF || isWhole(a, whole)
                        ? a.tokens()
                            - (a.isIllustrated() && !withPictures
                                ? a.pictures().stream().mapToInt(Attachment.Picture::tokens).sum()
                                : 0)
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

  private static List<Attachment.Picture> pictures(Attachment attachment, boolean withPictures) {
    return attachment.isIllustrated() && !withPictures ? List.of() : attachment.pictures();
  }

  private boolean fitsRequest(boolean whole, boolean withPictures) {
    long bytes = 0;
    int images = 0;
    for (Attachment a : attachments) {
      images += isWhole(a, whole) ? a.pages() : drawn(a).size() + pictures(a, withPictures).size();
      long binary =
          isWhole(a, whole)
              ? a.bytes()
              : (long) drawn(a).size() * DRAWN_PAGE_BYTES
                  + pictures(a, withPictures).stream().mapToLong(Attachment.Picture::bytes).sum();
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
    return Stream.concat(
            unseenFigures(),
            attachments.stream()
                .filter(a -> a.isIllustrated() && !illustrated)
                .map(this::unseenPictures))
        .toList();
  }

  private String unseenPictures(Attachment document) {
    return (traits.seesImages()
            ? "%s has no room for everything, so it gets the text of %s but not its %s; attach the ones that matter as images."
            : "%s cannot see images, so it gets the text of %s but not its %s; a model with vision would get both.")
        .formatted(
            model.shortName(), document.name(), Words.count(document.pictures().size(), "picture"));
  }

  private Stream<String> unseenFigures() {
    return attachments.stream()
        .filter(a -> !traits.seesImages() && !a.figurePages().isEmpty())
        .map(
            a ->
                "%s cannot see images, so it gets the text of %s but not the figures on %s; a model with vision would get both."
                    .formatted(
                        model.shortName(), a.name(), Words.count(a.figurePages().size(), "page")));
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
        addPictures(attachment, quote, parts);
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

  private void addPictures(
      Attachment attachment, UnaryOperator<String> quote, List<Prompt.Part> parts) {
    List<Integer> pages = drawn(attachment);
    List<Pictures.Encoded> images =
        pages.isEmpty()
            ? List.of()
            : PdfPainter.draw(blobs.file(attachment.pdf()), pages, PAGE_SIDE);
    for (int i = 0; i < images.size(); i++) {
      parts.add(new Prompt.Text("[image of page " + pages.get(i) + "]"));
      parts.add(media(images.get(i).type(), images.get(i).bytes(), Attachment.PAGE_TOKENS));
    }
    if (attachment.isIllustrated() && !illustrated) {
      parts.add(new Prompt.Text("[Its pictures are not shown to you.]"));
    }
    for (Attachment.Picture picture : pictures(attachment, illustrated)) {
      if (!picture.caption().isEmpty()) {
        parts.add(new Prompt.Text("[" + quote.apply(picture.caption()) + "]"));
      }
      parts.add(media(picture.type(), blobs.bytes(picture.hash()), picture.tokens()));
    }
  }

  private static Prompt.Media media(String type, byte[] content, int tokens) {
    return new Prompt.Media(type, Base64.getEncoder().encodeToString(content), tokens);
  }
}
