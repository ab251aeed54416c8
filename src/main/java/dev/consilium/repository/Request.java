package dev.consilium.repository;

import org.apache.commons.lang3.StringUtils;

/**
 * One thing that a model asks to see. Nothing in it is trusted.
 *
 * @param path a file or a folder; empty for the whole repository
 * @param from the first line to read, or 0 for the start
 * @param to the last, or 0 for the end
 */
public record Request(Action action, String path, String query, int from, int to) {
  public enum Action {
    SEARCH,
    READ,
    LIST
  }

  /** Such as "read src/pay.py:10-40". */
  public String describe() {
    return switch (action) {
      case SEARCH -> "search “" + query + "”" + (path.isEmpty() ? "" : " in " + path);
      case READ ->
          "read "
              + path
              + (from > 0 || to > 0 ? ":" + Math.max(1, from) + "-" + (to > 0 ? to : "end") : "");
      case LIST -> "list " + StringUtils.defaultIfEmpty(path, "./");
    };
  }
}
