package dev.consilium.guard;

import dev.consilium.settings.Settings;
import dev.consilium.support.Resources;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import org.apache.commons.lang3.RandomStringUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * Sample files, each after a line {@code === name}, with every secret between « and ». So that no
 * scanner takes the set for a leak, keys are put together here: {@code ~a20} is twenty random
 * letters and digits ({@code h} hexadecimal, {@code U} capitals, {@code d} digits), and {@code ~~}
 * is nothing.
 */
final class SampleSet {
  private static final Pattern SECRET = Pattern.compile("«(.*?)»");
  private static final Pattern RANDOM = Pattern.compile("~~|~([ahUd])(\\d+)");
  private static final Map<String, String> ALPHABETS =
      Map.of(
          "a", "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789",
          "h", "0123456789abcdef",
          "U", "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567",
          "d", "0123456789");

  static final List<String> WITH_SECRETS = List.of("secrets-first.txt", "secrets-second.txt");

  record Sample(String name, String marked) {
    String text() {
      return SECRET.matcher(marked).replaceAll("$1");
    }

    String expected() {
      return SECRET.matcher(marked).replaceAll(Settings.MASK);
    }

    /** The lines on which any part of a secret is left in {@code masked}. */
    List<String> missed(String masked) {
      List<String> got = masked.lines().toList();
      List<String> lines = marked.lines().toList();
      List<String> missed = new ArrayList<>();
      for (int i = 0; i < lines.size(); i++) {
        if (lines.get(i).contains("«") && !hides(lines.get(i), got.get(i))) {
          missed.add(name + ": " + got.get(i));
        }
      }
      return missed;
    }

    /** Whether all that is left of the line can be found, in order, outside its secrets. */
    private static boolean hides(String line, String masked) {
      String open = SECRET.matcher(line).replaceAll("\0");
      int at = 0;
      for (String kept : StringUtils.splitByWholeSeparator(masked, Settings.MASK)) {
        at = open.indexOf(kept, at);
        if (at < 0) {
          return false;
        }
        at += kept.length();
      }
      return true;
    }

    @Override
    public String toString() {
      return name;
    }
  }

  private SampleSet() {}

  static List<Sample> read(String resource, long seed) {
    Random random = new Random(seed);
    String text =
        RANDOM
            .matcher(Resources.text(SampleSet.class, resource))
            .replaceAll(
                found ->
                    found.group(1) == null
                        ? ""
                        : RandomStringUtils.random(
                            Integer.parseInt(found.group(2)),
                            0,
                            0,
                            false,
                            false,
                            ALPHABETS.getOrDefault(found.group(1), "").toCharArray(),
                            random));
    return Arrays.stream(text.split("(?m)^=== "))
        .skip(1)
        .map(file -> file.split("\\R", 2))
        .map(parts -> new Sample(parts[0], parts[1]))
        .toList();
  }
}
