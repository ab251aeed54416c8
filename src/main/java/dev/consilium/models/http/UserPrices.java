package dev.consilium.models.http;

import dev.consilium.models.ModelRef;
import dev.consilium.models.Price;
import dev.consilium.settings.Setting;
import dev.consilium.settings.Settings;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Prices from {@link Setting#PRICES}, such as {@code openai/my-model=0.5/1.5/0.05}. */
final class UserPrices {
  private static final String NUMBER = "\\$?(\\d*\\.?\\d+)";
  private static final Pattern PRICE =
      Pattern.compile(
          "(\\S+)\\s*=\\s*" + NUMBER + "\\s*/\\s*" + NUMBER + "(?:\\s*/\\s*" + NUMBER + ")?");

  private UserPrices() {}

  static Optional<Price> find(Settings settings, ModelRef model) {
    Price found = null;
    for (String price : StringUtils.split(settings.get(Setting.PRICES), ",;")) {
      Matcher parts = PRICE.matcher(price.strip());
      if (!parts.matches()) {
        throw new InputException(
            "%s has \"%s\": write each price as provider/model=input/output, in dollars per million tokens."
                .formatted(Setting.PRICES, Words.excerpt(price, 60)));
      }
      if (parts.group(1).equals(model.toString()) || parts.group(1).equals(model.name())) {
        Double cached = parts.group(4) == null ? null : Double.valueOf(parts.group(4));
        found =
            new Price(
                Double.parseDouble(parts.group(2)),
                cached,
                null,
                Double.parseDouble(parts.group(3)),
                null);
      }
    }
    return Optional.ofNullable(found);
  }
}
