package dev.consilium.models;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.util.Optional;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;

/** A model at a provider, written {@code provider/model}. */
public record ModelRef(Provider provider, String name) {
  @JsonCreator
  public static ModelRef parse(String text) {
    return qualified(text)
        .orElseThrow(
            () ->
                new InputException(
                    "\"%s\" does not name a model: write it as provider/model, such as openai/gpt-6-luna."
                        .formatted(Words.excerpt(text, 60))));
  }

  /** Present if {@code text} starts with a provider's name and a slash. */
  public static Optional<ModelRef> qualified(String text) {
    String name = StringUtils.substringAfter(text, "/").strip();
    return Provider.find(StringUtils.substringBefore(text, "/"))
        .filter(_ -> !name.isEmpty())
        .map(provider -> new ModelRef(provider, name));
  }

  /** The name without its publisher or folder. */
  public String shortName() {
    return FilenameUtils.getName(name);
  }

  @JsonValue
  @Override
  public String toString() {
    return provider.id() + "/" + name;
  }
}
