package dev.consilium.store;

import static java.util.stream.Collectors.toMap;

import java.util.Map;
import org.jdbi.v3.core.Handle;

/**
 * How far a database had got, and how many rows each table had then. H2 passes over a damaged end
 * of its file in silence, and so opens an earlier state that is sound in itself.
 */
record Census(long revision, Map<String, Long> rows) {
  static final String REVISION = "(select number from revision)";

  static Census of(Handle handle) {
    Map<String, Long> rows =
        Table.names(handle).stream()
            .collect(toMap(name -> name, name -> number(handle, "select count(*) from " + name)));
    return new Census(rows.containsKey("REVISION") ? number(handle, REVISION) : 0, rows);
  }

  static long number(Handle handle, String query) {
    return handle.select(query).mapTo(long.class).one();
  }

  long events() {
    return rows.getOrDefault("EVENT", 0L);
  }

  /** It may be further on: a process that is killed does not say how far it got. */
  void requireNothingLostSince(Census earlier) {
    Damaged.unless(
        revision > earlier.revision
            || (revision == earlier.revision
                && earlier.rows.entrySet().stream()
                    .allMatch(had -> rows.getOrDefault(had.getKey(), -1L) >= had.getValue())),
        "it has lost rows");
  }
}
