package dev.consilium.attachments;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.consilium.documents.Notebook;
import dev.consilium.documents.SavedPage;
import dev.consilium.guard.Guard;
import dev.consilium.models.Tokens;
import dev.consilium.support.InputException;
import dev.consilium.support.TextFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;

/** Reads a text file, making the encoded parts of diagrams, notebooks and saved pages readable. */
final class TextIntake {

  private static final Pattern PACKED_DIAGRAM =
      Pattern.compile("(<diagram[^<>]*+>)\\s*+([A-Za-z0-9+/=]{20,}+)\\s*+(?=</diagram>)");
  private static final Pattern EMBEDDED_IMAGE =
      Pattern.compile("(data:image/[\\w+]{1,20}(?:;base64)?,)[A-Za-z0-9+/=]{500,}+");

  private TextIntake() {}

  static InputException credential(String name) {
    return new InputException(
        name
            + " is a credential file, which is never sent to a model: attach a copy without the secrets.");
  }

  static Attachment read(
      String name, byte[] content, Blobs blobs, Guard guard, Consumer<String> notes)
      throws IOException {
    TextFiles.Decoded decoded = TextFiles.decoded(content);
    String text = decoded.text();
    if (text.isBlank()) {
      throw new InputException(name + " is empty.");
    }
    if (guard.isPrivateKey(text)) {
      throw credential(name);
    }
    DocumentIntake document = new DocumentIntake(name, blobs, guard, notes);
    if (SavedPage.is(text)) {
      // Its parts name their own encodings.
      return document.store(
          SavedPage.read(
              decoded.certain() ? text.stripLeading().getBytes(UTF_8) : content,
              document.extract()),
          content.length);
    }
    decoded.doubt(name).ifPresent(notes);
    Optional<String> extracted =
        SavedPage.isDisguised(name, text)
            ? Optional.of(SavedPage.readDisguised(text, document.extract()))
            : Notebook.read(name, text, document.extract());
    if (extracted.isPresent()) {
      return document.store(extracted.get(), content.length);
    }
    if (text.contains("<mxfile")) {
      int[] room = {Attachments.MOST_BYTES};
      text =
          PACKED_DIAGRAM
              .matcher(text)
              .replaceAll(
                  found -> Matcher.quoteReplacement(found.group(1) + unpack(found.group(2), room)));
    }
    return store(name, text, content.length, blobs, guard, notes, _ -> List.of());
  }

  /** Masks a text and stores it. {@code pictures} is given the masked text. */
  static Attachment store(
      String name,
      String text,
      long bytes,
      Blobs blobs,
      Guard guard,
      Consumer<String> notes,
      Function<String, List<Attachment.Picture>> pictures)
      throws IOException {
    String lean = EMBEDDED_IMAGE.matcher(text).replaceAll("$1[left out]");
    if (lean.length() != text.length()) {
      notes.accept(
          "Images embedded in " + name + " were left out; attach them as files if they matter.");
    }
    String safe = guard.mask(name, lean);
    return new Attachment(
            name,
            Attachment.Kind.TEXT,
            bytes,
            1,
            Tokens.estimate(safe),
            blobs.put(safe.getBytes(UTF_8)),
            "",
            List.of(),
            pictures.apply(safe),
            !safe.equals(lean))
        .withLines((int) safe.lines().count());
  }

  /**
   * draw.io saves a page as Base64 of deflated, URL-encoded XML. {@code room} is what may still be
   * unpacked.
   */
  private static String unpack(String packed, int[] room) {
    try (Inflater inflater = new Inflater(true);
        InputStream in =
            new InflaterInputStream(
                new ByteArrayInputStream(Base64.getDecoder().decode(packed)), inflater)) {
      byte[] xml = in.readNBytes(room[0]);
      room[0] -= xml.length;
      if (room[0] == 0) {
        throw new IOException("it unpacks to more than 50 MB");
      }
      return URLDecoder.decode(new String(xml, UTF_8), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
