package dev.consilium.store;

import dev.consilium.support.Json;
import java.util.List;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;

/** The one judge of whether a file is sound. Each check throws {@link Damaged} if it is not. */
final class ReadBack {
  private static final List<String> STRAYS =
      List.of(
          "select count(*) from entry where session_id not in (select id from session)",
          "select count(*) from (select distinct entry_id from event) where entry_id not in (select id from entry)",
          "select count(*) from entry e where not exists (select 1 from event where entry_id = e.id)");

  private ReadBack() {}

  /** Every row, through every index, against its checksum. Rows may lack those they belong to. */
  static Census rows(DatabaseFile file) {
    return Damaged.ifUnreadable(() -> file.read(ReadBack::rows));
  }

  /** As {@link #rows}, and no entry lacks its session or its events. */
  static Census whole(DatabaseFile file) {
    return whole(file, _ -> {});
  }

  static Census whole(DatabaseFile file, Consumer<Handle> onOpen) {
    return Damaged.ifUnreadable(
        () ->
            file.read(
                handle -> {
                  onOpen.accept(handle);
                  return whole(handle);
                }));
  }

  /** As {@link #whole}, and every event is understood: for a file that others have written to. */
  static Census thoroughly(Handle handle) {
    Census census = whole(handle);
    if (Formats.of(handle) == Formats.CURRENT) {
      for (String id : handle.select("select id from entry").mapTo(String.class).list()) {
        var _ = EntryKind.of(id).parse(EventRows.events(handle, id));
      }
    }
    return census;
  }

  private static Census whole(Handle handle) {
    Census census = rows(handle);
    STRAYS.forEach(
        query -> Damaged.unless(Census.number(handle, query) == 0, "rows are missing from it"));
    return census;
  }

  private static Census rows(Handle handle) {
    var _ = Formats.of(handle);
    Census census = Census.of(handle);
    for (Table table : Table.all(handle)) {
      for (String count : countsOfSoundRows(handle, table)) {
        Damaged.unless(
            Long.valueOf(Census.number(handle, count)).equals(census.rows().get(table.name())),
            "rows of " + table.name() + " are not as they were written");
      }
      if (table.name().equals("EVENT") && !table.hasChecksum()) {
        handle.execute("set lazy_query_execution true");
        handle
            .select("select body from event")
            .mapTo(String.class)
            .forEach(body -> Damaged.unless(isJson(body), "an event is not JSON"));
      }
    }
    return census;
  }

  /** All that can be asked of an event that has no checksum. */
  static boolean isJson(String body) {
    return Json.treeOrMissing(body).isObject();
  }

  /**
   * One query for each index. It looks up each key, and then each row, so it crosses the pages that
   * only point the way too. A numeric primary key is the table itself, and has no pages of its own.
   */
  private static List<String> countsOfSoundRows(Handle handle, Table table) {
    List<String> counts =
        handle
            .select(
                "select index_name, column_name from information_schema.index_columns where table_name = ? and ordinal_position = 1 and index_name in (select index_name from information_schema.indexes where index_class like '%Secondary%')",
                table.name())
            .mapToMap(String.class)
            .map(
                index ->
                    "select count(case when %1$s then 1 end) from (select distinct %4$s sought from %2$s use index (%3$s)) left join %2$s use index (%3$s) on %4$s is not distinct from sought"
                        .formatted(
                            table.sound(),
                            table.name(),
                            index.get("index_name"),
                            index.get("column_name")))
            .list();
    return counts.isEmpty()
        ? List.of("select count(*) from " + table.name() + " where " + table.sound())
        : counts;
  }
}
