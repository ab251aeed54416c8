package dev.consilium.store;

import dev.consilium.sessions.Entry;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jspecify.annotations.Nullable;

/** All that is stored of an entry besides its events, so that it can be filed in another file. */
record EntryRows(Owner owner, Entry entry, List<String> references) {
  /** A session's row. */
  public record Owner(
      String id,
      String title,
      @Nullable String nameKey,
      boolean pinned,
      @Nullable Instant deletedAt) {
    /** Its name stays with any other session that has it there. */
    void update(Handle into, Tombstones tombstones) {
      into.execute(
          "update session set title = ?, pinned = ?, deleted_at = ?, name_key = case when exists (select 1 from session where name_key = ? and id <> ?) then null else ? end where id = ?",
          title,
          pinned,
          tombstones.has(id) ? Instant.now() : deletedAt,
          nameKey,
          id,
          nameKey,
          id);
    }
  }

  static EntryRows read(Handle handle, String id) {
    Entry entry = entry(handle, id).orElseThrow();
    return new EntryRows(
        owner(handle, entry.session()).orElseThrow(), entry, references(handle, id));
  }

  static Optional<Owner> owner(Handle handle, String session) {
    return handle
        .select("select * from session where id = ?", session)
        .map(ConstructorMapper.of(Owner.class))
        .findOne();
  }

  /** Whether or not its session is hidden. */
  static Optional<Entry> entry(Handle handle, String id) {
    return handle
        .select("select " + Rows.ENTRY + " from entry e where id = ?", id)
        .map(Rows.TO_ENTRY)
        .findOne();
  }

  static List<String> references(Handle handle, String id) {
    return handle
        .select("select target from reference where entry_id = ?", id)
        .mapTo(String.class)
        .list();
  }

  /** Adds the rows that are missing. A session that was deleted meanwhile arrives hidden. */
  void insert(Handle into, Tombstones tombstones) {
    if (owner(into, owner.id()).isEmpty()) {
      into.execute("insert into session (id, title) values (?, ?)", owner.id(), owner.title());
      owner.update(into, tombstones);
    }
    if (entry(into, entry.id()).isEmpty()) {
      Rows.insertEntry(into, entry);
    }
    Rows.refer(into, entry.id(), references);
  }
}
