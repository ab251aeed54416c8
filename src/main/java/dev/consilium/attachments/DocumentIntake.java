package dev.consilium.attachments;

import dev.consilium.documents.Extract;
import dev.consilium.guard.Guard;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.awt.Insets;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import org.apache.commons.lang3.StringUtils;

/** Stores what is read out of one document: its text, and its pictures with where each stands. */
final class DocumentIntake {
  /** Smaller ones are spacers and rules, and some providers refuse them. */
  private static final int SHORTEST_SIDE = 12;

  private final String name;
  private final Blobs blobs;
  private final Guard guard;
  private final Consumer<String> notes;
  private final Map<Integer, List<Attachment.Picture>> views = new HashMap<>();
  private final Extract extract;

  DocumentIntake(String name, Blobs blobs, Guard guard, Consumer<String> notes) {
    this.name = name;
    this.blobs = blobs;
    this.guard = guard;
    this.notes = notes;
    extract = new Extract(name, this::add);
  }

  Extract extract() {
    return extract;
  }

  private boolean add(int number, byte[] content, Insets crop) {
    try {
      Optional<String> format = FileFormat.image(content);
      if (format.isEmpty()) {
        return false;
      }
      List<Attachment.Picture> read =
          new ImageIntake(blobs, crop)
              .read("A picture in " + name, content, format.get(), notes)
              .pictures();
      views.put(number, read);
      return Math.min(read.getFirst().width(), read.getFirst().height()) >= SHORTEST_SIDE;
    } catch (FileSystemException e) {
      // The store's fault, not the picture's.
      throw new UncheckedIOException(e);
    } catch (IOException | RuntimeException _) {
      return false;
    }
  }

  /** The model is told what is missing too, so that it does not take the text for the whole. */
  Attachment store(String text, long bytes) throws IOException {
    String missing = guard.mask(extract.leftOut(true));
    if (text.isBlank()) {
      throw new InputException(
          name
              + (missing.isEmpty()
                  ? " is empty."
                  : " has nothing that can be sent, only " + missing + "."));
    }
    if (!missing.isEmpty()) {
      notes.accept("Left out of " + name + ": " + missing + ".");
    }
    String whole =
        text.strip().replace("\r\n", "\n").replace('\r', '\n')
            + (missing.isEmpty()
                ? ""
                : "\n\n[Left out of this text: " + extract.leftOut(false) + "]");
    return TextIntake.store(name, whole, bytes, blobs, guard, notes, this::placed);
  }

  /** Captions are taken from the masked text, so that none repeats a secret. */
  private List<Attachment.Picture> placed(String masked) {
    List<Attachment.Picture> pictures = new ArrayList<>();
    String heading = "";
    boolean code = false;
    int number = 0;
    for (Iterator<String> lines = masked.lines().iterator();
        lines.hasNext() && !views.isEmpty(); ) {
      String line = lines.next();
      number++;
      code ^= line.startsWith("```");
      heading =
          !code && line.matches("#{1,6} .*")
              ? ", under “" + Words.excerpt(StringUtils.stripStart(line, "#"), 80) + "”"
              : heading;
      for (Matcher mark = Extract.PICTURE.matcher(line); mark.find(); ) {
        String caption = "picture " + mark.group(1) + ", at line " + number + heading;
        Objects.requireNonNullElse(
                views.remove(Integer.valueOf(mark.group(1))), List.<Attachment.Picture>of())
            .forEach(view -> pictures.add(view.within(caption)));
      }
    }
    return pictures;
  }
}
