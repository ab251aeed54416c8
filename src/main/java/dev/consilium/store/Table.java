package dev.consilium.store;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jdbi.v3.core.statement.SqlStatements;
import org.jspecify.annotations.Nullable;

/** A table as its file describes it, so that checking and saving rows work in every format. */
record Table(String name, List<Column> columns) {
  /** Only a checksum has a {@code formula}. */
  public record Column(String name, boolean required, @Nullable String formula) {}

  static List<String> names(Handle handle) {
    return handle
        .select(
            "select table_name from information_schema.tables where table_schema = 'PUBLIC' and table_name <> 'flyway_schema_history'")
        .mapTo(String.class)
        .list();
  }

  static List<Table> all(Handle handle) {
    return names(handle).stream().map(name -> named(handle, name)).toList();
  }

  private static Table named(Handle handle, String name) {
    return new Table(
        name,
        handle
            .select(
                "select column_name name, is_nullable = 'NO' required, generation_expression formula from information_schema.columns where table_schema = 'PUBLIC' and table_name = ? order by ordinal_position",
                name)
            .map(ConstructorMapper.of(Column.class))
            .list());
  }

  /** {@link #sound()} of one table, looked up once for each handle. */
  static String sound(Handle handle, String name) {
    var known = handle.getConfig(SqlStatements.class);
    if (known.getAttribute(name) == null) {
      known.define(name, named(handle, name).sound());
    }
    return (String) known.getAttribute(name);
  }

  /** A condition that holds of each undamaged row. Format 1 has no checksums to go by. */
  String sound() {
    return columns.stream()
        .filter(column -> column.required() || column.formula() != null)
        .map(
            column ->
                column.name()
                    + (column.formula() == null
                        ? " is not null"
                        : " is not distinct from " + column.formula()))
        .collect(joining(" and ", "(", ")"));
  }

  boolean hasChecksum() {
    return columns.getLast().formula() != null;
  }
}
