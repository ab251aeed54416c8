package dev.consilium.documents;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.apache.james.mime4j.dom.Entity;
import org.apache.james.mime4j.dom.Message;
import org.apache.james.mime4j.dom.Multipart;
import org.apache.james.mime4j.dom.SingleBody;
import org.apache.james.mime4j.dom.field.ContentTypeField;
import org.apache.james.mime4j.message.DefaultMessageBuilder;
import org.apache.james.mime4j.stream.Field;
import org.apache.james.mime4j.stream.MimeConfig;
import org.jsoup.Jsoup;

/** A page saved with its pictures as one MIME file. This is also what a wiki exports "to Word". */
public final class SavedPage {
  private static final Pattern RELATED =
      Pattern.compile("(?im)^content-type:\\s*multipart/related");

  /** The headers of a mail may be what the question is about, so it stays as it is. */
  private static final Pattern MAIL = Pattern.compile("(?im)^(?:to|received):");

  private static final Pattern HEADERS =
      Pattern.compile("\\s*+(?:[\\w-]++:.*+\\n(?:[ \\t].*+\\n)*+)++");
  private static final Pattern HTML =
      Pattern.compile("(?is)\\s*+(?:<[?!][^>]*+>\\s*+)*+<(?:html|head|body|table|meta)\\b");
  private static final int SNIFFED = 8192;

  private final List<Entity> pages = new ArrayList<>();
  private final Map<String, Entity> files = new HashMap<>();
  private final Set<Entity> unused = new HashSet<>();

  private SavedPage() {}

  public static boolean is(String text) {
    Matcher headers = HEADERS.matcher(StringUtils.left(text, SNIFFED));
    return headers.lookingAt()
        && RELATED.matcher(headers.group()).find()
        && !MAIL.matcher(headers.group()).find()
        && Strings.CI.contains(text, "text/html");
  }

  /** Some trackers export HTML under an Office name. Under its own name it is source code. */
  public static boolean isDisguised(String name, String text) {
    return name.matches("(?i).*\\.(doc|xls)")
        && HTML.matcher(StringUtils.left(text, SNIFFED)).lookingAt();
  }

  public static String readDisguised(String html, Extract extract) {
    return Html.text(Jsoup.parse(html), extract, _ -> Optional.empty());
  }

  public static String read(byte[] content, Extract extract) throws IOException {
    DefaultMessageBuilder builder = new DefaultMessageBuilder();
    builder.setMimeEntityConfig(MimeConfig.PERMISSIVE);
    Message message = builder.parseMessage(new ByteArrayInputStream(content));
    SavedPage saved = new SavedPage();
    saved.sort(message);
    if (saved.pages.isEmpty()
        || !new String(content, ISO_8859_1)
            .contains("--" + parameter(message, "boundary") + "--")) {
      throw extract.refusal("is damaged or cut short: export the page again.");
    }
    List<String> texts = new ArrayList<>();
    for (Entity page : saved.pages) {
      String charset = parameter(page, "charset");
      boolean known =
          charset.matches("\\w[\\w-]*")
              && Charset.isSupported(charset)
              && !charset.equalsIgnoreCase("us-ascii");
      texts.add(
          Html.text(
              Jsoup.parse(new ByteArrayInputStream(bytes(page)), known ? charset : null, ""),
              extract,
              saved::file));
    }
    saved.unused.forEach(_ -> extract.leaveOut("embedded file"));
    return Blocks.join(texts.stream());
  }

  private void sort(Entity entity) {
    if (entity.getBody() instanceof Multipart parts) {
      parts.getBodyParts().forEach(this::sort);
    } else if (entity.getMimeType().equals("text/html")) {
      pages.add(entity);
    } else if (entity.getBody() instanceof SingleBody
        && !entity.getMimeType().matches(".*(css|script|font|/xml|officetheme).*")) {
      unused.add(entity);
      String location = header(entity, "Content-Location");
      // A page names a picture by its whole address, by the end of that, or by its id.
      Stream.of(
              location,
              lastName(location),
              "cid:" + StringUtils.strip(header(entity, "Content-ID"), "<>"))
          .filter(key -> !key.isEmpty())
          .forEach(key -> files.putIfAbsent(key, entity));
    }
  }

  private Optional<byte[]> file(String address) {
    Optional<Entity> file =
        Optional.ofNullable(files.getOrDefault(address, files.get(lastName(address))));
    file.ifPresent(unused::remove);
    return file.map(SavedPage::bytes);
  }

  private static String lastName(String address) {
    return address.substring(address.lastIndexOf('/') + 1);
  }

  private static String header(Entity entity, String name) {
    Field field = entity.getHeader().getField(name);
    return field == null ? "" : field.getBody().strip();
  }

  private static String parameter(Entity entity, String name) {
    return entity.getHeader().getField("Content-Type") instanceof ContentTypeField type
        ? Objects.toString(type.getParameter(name), "")
        : "";
  }

  private static byte[] bytes(Entity entity) {
    try (InputStream in = ((SingleBody) entity.getBody()).getInputStream()) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
