package dev.consilium.store;

import java.util.List;
import org.jdbi.v3.core.Handle;

/** Copies what has changed in the database in use into the small backup of recent changes. */
record RecentChanges(Handle live, Handle recent) {
  /** From now on, only what is newer than {@code live} counts as changed. */
  void markAsSeen() {
    recent.execute(
        "update revision set number = ?, last_event = ?",
        Census.number(live, Census.REVISION),
        Rows.lastEvent(live));
  }

  /** A long session's unchanged turns are not copied again. */
  void copy(Tombstones tombstones) {
    long seen = Census.number(recent, "select last_event from revision");
    List<String> sessions =
        live.select(
                "select id from session where revised >= ?", Census.number(recent, Census.REVISION))
            .mapTo(String.class)
            .list();
    // A name may have passed from one of them to another.
    sessions.forEach(id -> recent.execute("update session set name_key = null where id = ?", id));
    Merge merge = new Merge(List.of(live), tombstones);
    for (String session : sessions) {
      // The latest turn always goes, since a session's own row needs one.
      List<String> entries =
          live.select(
                  "select id from entry where session_id = ? and (last_event > ? or last_event = (select max(last_event) from entry where session_id = ?))",
                  session,
                  seen,
                  session)
              .mapTo(String.class)
              .list();
      for (String id : entries) {
        recent.execute("delete from entry where id = ?", id);
        Damaged.unless(merge.entry(recent, id), "an entry cannot be read");
      }
      EntryRows.owner(live, session).ifPresent(owner -> owner.update(recent, tombstones));
    }
    markAsSeen();
  }
}
