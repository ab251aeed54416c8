package dev.consilium.store;

import dev.consilium.panel.steps.Recap;
import dev.consilium.support.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Each ended run's {@link Recap}. It only repeats the events, so a run may lack one. */
final class RecapRows {
  private RecapRows() {}

  static void replace(Handle handle, String id, @Nullable Recap recap) {
    handle.execute("delete from recap where entry_id = ?", id);
    if (recap != null) {
      handle.execute("insert into recap (entry_id, body) values (?, ?)", id, Json.write(recap));
    }
  }

  static Map<String, Recap> read(Handle handle, List<String> ids) {
    return handle
        .select(
            "select entry_id, body, "
                + Table.sound(handle, "RECAP")
                + " sound from recap where entry_id = any(?)")
        .bindArray(0, String.class, ids)
        .reduceRows(
            new HashMap<String, Recap>(),
            (found, row) -> {
              Damaged.unless(
                  row.getColumn("sound", Boolean.class), "a recap is not as it was written");
              found.put(
                  row.getColumn("entry_id", String.class),
                  Json.read(row.getColumn("body", String.class), Recap.class));
              return found;
            });
  }
}
