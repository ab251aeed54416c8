package dev.consilium.documents;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.commons.lang3.Strings;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.poi.util.XMLHelper;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;
import org.xml.sax.helpers.DefaultHandler;

/**
 * An element of an Office file, known by its local name, which the strict and the usual format
 * share. POI's own object models need many times the memory, and pass over text boxes and tracked
 * changes in silence.
 *
 * @param attributes names and values in turn; a relationship's name starts with {@code r:}
 */
record Xml(String name, List<String> attributes, List<Xml> children, String text) {
  /** What a path that leads nowhere gives. */
  static final Xml NONE = new Xml("", List.of(), List.of(), "");

  boolean exists() {
    return !name.isEmpty();
  }

  /** The first child of each name in turn. */
  Xml at(String... path) {
    Xml found = this;
    for (String step : path) {
      found = found.child(step);
    }
    return found;
  }

  private Xml child(String wanted) {
    for (Xml child : children) {
      if (child.name.equals(wanted)) {
        return child;
      }
    }
    return NONE;
  }

  Stream<Xml> each(String wanted) {
    return children.stream().filter(child -> child.name.equals(wanted));
  }

  /** The outermost descendants of this name. */
  List<Xml> all(String wanted) {
    List<Xml> found = new ArrayList<>();
    gather(wanted, found);
    return found;
  }

  private void gather(String wanted, List<Xml> found) {
    for (Xml child : children) {
      if (child.name.equals(wanted)) {
        found.add(child);
      } else {
        child.gather(wanted, found);
      }
    }
  }

  Xml first(String wanted) {
    return all(wanted).stream().findFirst().orElse(NONE);
  }

  /** Of the forms that a file offers for one thing, the first is the fullest. */
  List<Xml> content() {
    return name.equals("AlternateContent") ? children.stream().limit(1).toList() : children;
  }

  /** Its words with no formatting, a space between paragraphs. */
  String words() {
    return all("p").stream()
        .map(paragraph -> paragraph.all("t").stream().map(Xml::text).collect(joining()))
        .collect(joining(" "))
        .strip();
  }

  /** Empty if it has no such attribute. */
  String get(String attribute) {
    for (int i = 0; i < attributes.size(); i += 2) {
      if (attributes.get(i).equals(attribute)) {
        return attributes.get(i + 1);
      }
    }
    return "";
  }

  String val() {
    return get("val");
  }

  int number(String attribute, int usual) {
    String value = get(attribute);
    return value.isEmpty() ? usual : NumberUtils.toInt(value, usual);
  }

  boolean is(String attribute) {
    return Strings.CS.equalsAny(get(attribute), "1", "true");
  }

  /** For a switch that is on by being there. */
  boolean isOn() {
    return exists() && !Strings.CS.equalsAny(val(), "0", "false", "off");
  }

  /** Elements named {@code streamed} go to {@code each} as they end, and are not kept. */
  static Xml read(InputStream in, Extract extract, String streamed, Consumer<Xml> each)
      throws IOException {
    Builder builder = new Builder(extract, streamed, each);
    try {
      XMLReader reader = XMLHelper.newXMLReader();
      reader.setContentHandler(builder);
      // Without one, the parser also prints its errors.
      reader.setErrorHandler(builder);
      reader.parse(new InputSource(in));
    } catch (SAXException | ParserConfigurationException e) {
      throw new IOException(e);
    }
    return builder.root;
  }

  private static final class Builder extends DefaultHandler {
    private static final long MOST_KEPT_BYTES = 300L << 20;
    private static final int OBJECT_BYTES = 64;

    private record Open(List<String> attributes, List<Xml> children, long keptBefore) {}

    private final Extract extract;
    private final String streamed;
    private final Consumer<Xml> each;
    private final Deque<Open> open = new ArrayDeque<>();
    private final StringBuilder text = new StringBuilder();
    private Xml root = NONE;
    private long kept;

    Builder(Extract extract, String streamed, Consumer<Xml> each) {
      this.extract = extract;
      this.streamed = streamed;
      this.each = each;
    }

    @Override
    public void startElement(String uri, String name, String qualified, Attributes given) {
      String[] attributes = new String[given.getLength() * 2];
      long size = OBJECT_BYTES;
      for (int i = 0; i < given.getLength(); i++) {
        attributes[2 * i] =
            given.getURI(i).endsWith("relationships")
                ? "r:" + given.getLocalName(i)
                : given.getLocalName(i);
        attributes[2 * i + 1] = given.getValue(i);
        size += OBJECT_BYTES + given.getValue(i).length();
      }
      open.push(new Open(List.of(attributes), new ArrayList<>(), kept));
      text.setLength(0);
      keep(size);
    }

    @Override
    public void characters(char[] characters, int start, int length) {
      // A builder that grows holds its text up to three times, and then it is copied.
      keep(4L * length);
      text.append(characters, start, length);
    }

    private void keep(long bytes) {
      kept += bytes;
      if (kept > MOST_KEPT_BYTES) {
        throw extract.refusal(
            "needs more than 300 MB to be read, which is over the limit: attach the part that matters.");
      }
    }

    @Override
    public void endElement(String uri, String name, String qualified) {
      Open ended = open.pop();
      root =
          new Xml(
              name,
              ended.attributes(),
              List.copyOf(ended.children()),
              ended.children().isEmpty() ? text.toString() : "");
      if (name.equals(streamed)) {
        each.accept(root);
        kept = ended.keptBefore();
      } else if (!open.isEmpty()) {
        open.element().children().add(root);
      }
    }
  }
}
