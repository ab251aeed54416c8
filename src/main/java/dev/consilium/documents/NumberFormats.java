package dev.consilium.documents;

import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.apache.poi.ss.usermodel.BuiltinFormats;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.ss.usermodel.DateUtil;
import org.apache.poi.ss.util.NumberToTextConverter;
import org.jspecify.annotations.Nullable;

/** Shows a cell's number as Excel does, but a date as 2031-02-01, which cannot be read two ways. */
final class NumberFormats {
  private static final Pattern LITERAL = Pattern.compile("\"[^\"]*\"|\\\\.|\\[[^]]*]|(?i:am/pm)");

  private final DataFormatter excel = new DataFormatter(Locale.US);
  private final Map<String, Optional<DateTimeFormatter>> dates = new HashMap<>();
  private final boolean from1904;

  NumberFormats(boolean from1904) {
    this.from1904 = from1904;
  }

  /** {@code pattern} is null for a built-in format. */
  String shown(double value, int id, @Nullable String pattern) {
    String format = pattern == null || pattern.startsWith("reserved-") ? builtIn(id) : pattern;
    // In a narrow column Excel would round these, and an id would lose its digits.
    if (Strings.CI.equalsAny(format, "General", "@", "")) {
      return plain(value);
    }
    if (format.matches(";;+")) {
      return "[hidden]";
    }
    Optional<DateTimeFormatter> date = dates.computeIfAbsent(format, NumberFormats::date);
    if (date.isPresent() && DateUtil.isValidExcelDate(value)) {
      LocalDateTime moment = DateUtil.getLocalDateTime(value, from1904, !format.contains("s.0"));
      return moment == null ? plain(value) : date.get().format(moment);
    }
    try {
      return StringUtils.normalizeSpace(excel.formatRawCellContents(value, id, format, from1904));
    } catch (IllegalArgumentException _) {
      // A format that POI cannot parse still has a true number behind it.
      return plain(value);
    }
  }

  /** Excel's fifteen digits. Whole numbers are the commonest, and POI is slow to write them. */
  private static String plain(double value) {
    return value == Math.rint(value) && Math.abs(value) < 1e15
        ? Long.toString((long) value)
        : NumberToTextConverter.toText(value);
  }

  /** East Asian editions have dates and times of their own among the reserved ids. */
  private static String builtIn(int id) {
    if (id == 32 || id == 33) {
      return "h:mm:ss";
    }
    if ((id >= 27 && id <= 36) || (id >= 50 && id <= 58)) {
      return "yyyy-mm-dd";
    }
    String format = BuiltinFormats.getBuiltinFormat(id);
    return format == null || format.startsWith("reserved-") ? "General" : format;
  }

  private static Optional<DateTimeFormatter> date(String format) {
    String codes = LITERAL.matcher(format).replaceAll("").toLowerCase(Locale.ROOT);
    if (!codes.contains("y") || !codes.contains("m") || codes.contains("#")) {
      return Optional.empty();
    }
    String time =
        codes.contains("s.0")
            ? " HH:mm:ss.SSS"
            : codes.contains("s") ? " HH:mm:ss" : codes.contains("h") ? " HH:mm" : "";
    return Optional.of(
        DateTimeFormatter.ofPattern(
            codes.contains("d") ? "uuuu-MM-dd" + time : "uuuu-MM", Locale.ROOT));
  }
}
