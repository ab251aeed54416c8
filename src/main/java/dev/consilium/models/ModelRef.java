package dev.consilium.models;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * A model at a connection, written {@code connection/model}. A stored one needs no registry to be
 * read.
 */
public record ModelRef(String connection, String name) {
  @JsonCreator
  static ModelRef parse(String stored) {
    return new ModelRef(
        StringUtils.substringBefore(stored, "/"), StringUtils.substringAfter(stored, "/"));
  }

  /** The name without its publisher or folder. */
  public String shortName() {
    return FilenameUtils.getName(name);
  }

  @JsonValue
  @Override
  public String toString() {
    return connection + "/" + name;
  }
}
