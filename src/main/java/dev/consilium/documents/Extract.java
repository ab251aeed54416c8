package dev.consilium.documents;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.awt.Insets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.Strings;

/** What the reading of one document gathers besides its text: pictures, and what was left out. */
public final class Extract {
  /** About 1.25 million tokens, which is more than a model reads. */
  static final int MOST_CHARACTERS = 5_000_000;

  /** A whole side of a picture, in the units of a crop. */
  public static final int WHOLE = 100_000;

  public static final Insets UNCROPPED = new Insets(0, 0, 0, 0);
  private static final int MOST_PICTURES = 50;
  private static final int NAMES_SHOWN = 8;

  /** Where a picture stands in the text. Its group is the picture's number. */
  public static final Pattern PICTURE = Pattern.compile("\\[picture (\\d{1,3})[:\\]]");

  /** Takes a document's pictures. */
  public interface Album {
    /** False if the picture cannot be used. {@code crop} is in parts of {@link #WHOLE}. */
    boolean add(int number, byte[] content, Insets crop);
  }

  private final String name;
  private final Album album;

  /** The number of each picture, or 0 for one that is left out. A logo is sent only once. */
  private final Map<String, Integer> numbers = new HashMap<>();

  private final Map<String, Integer> counts = new LinkedHashMap<>();
  private final Map<String, List<String>> names = new HashMap<>();
  private int pictures;

  public Extract(String name, Album album) {
    this.name = name;
    this.album = album;
  }

  /** Returns the words that stand for the picture in the text. */
  String picture(byte[] content, Insets crop, String description) {
    int number =
        numbers.computeIfAbsent(DigestUtils.sha256Hex(content) + crop, _ -> add(content, crop));
    return mark(number == 0 ? "picture left out" : "picture " + number, description);
  }

  private int add(byte[] content, Insets crop) {
    if (isMetafile(content)) {
      leaveOut("EMF or WMF drawing");
    } else if (pictures == MOST_PICTURES) {
      leaveOut("picture", "all after the first " + MOST_PICTURES);
    } else if (album.add(pictures + 1, content, crop)) {
      return ++pictures;
    } else {
      leaveOut("unreadable or tiny picture");
    }
    return 0;
  }

  private static boolean isMetafile(byte[] content) {
    String start = new String(content, 0, Math.min(44, content.length), ISO_8859_1);
    return start.endsWith(" EMF")
        || Strings.CS.startsWithAny(start, "\327\315\306\232", "\1\0\t\0");
  }

  /** Counts a thing that is left out, and returns the words that stand for it in the text. */
  String gap(String noun, String description) {
    leaveOut(noun);
    return mark(noun + " left out", description);
  }

  private static String mark(String what, String description) {
    return "[" + what + (description.isBlank() ? "" : ": " + Words.line(description)) + "]";
  }

  /** {@code noun} takes an s for its plural. */
  void leaveOut(String noun) {
    counts.merge(noun, 1, Integer::sum);
  }

  void leaveOut(String noun, String which) {
    leaveOut(noun);
    List<String> listed = names.computeIfAbsent(noun, _ -> new ArrayList<>());
    String shown = listed.size() < NAMES_SHOWN ? Words.line(which) : "…";
    if (!listed.contains(shown)) {
      listed.add(shown);
    }
  }

  /**
   * Such as "2 charts and 1 hidden sheet (Salaries)", or empty. The names are only for the user.
   */
  public String leftOut(boolean named) {
    return Words.list(
        counts.entrySet().stream()
            .map(
                each ->
                    Words.count(each.getValue(), each.getKey())
                        + (named && names.containsKey(each.getKey())
                            ? " (" + String.join(", ", names.get(each.getKey())) + ")"
                            : ""))
            .toList(),
        "and");
  }

  void requireRoomFor(long characters) {
    if (characters > MOST_CHARACTERS) {
      throw refusal(
          "has more than 5 million characters of text, which is over the limit: attach the part that matters.");
    }
  }

  /** {@code rest} follows the document's name. */
  InputException refusal(String rest) {
    return new InputException(name + " " + rest);
  }

  /** The shares of a picture that are cut from each side. */
  static Insets crop(double top, double left, double bottom, double right) {
    return new Insets(share(top), share(left), share(bottom), share(right));
  }

  private static int share(double fraction) {
    return (int) (Math.clamp(fraction, 0, 1) * WHOLE);
  }
}
