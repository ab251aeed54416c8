package dev.consilium;

import dev.consilium.attachments.Blobs;
import dev.consilium.guard.Guard;
import dev.consilium.report.Snippet;
import dev.consilium.sessions.Damage;
import dev.consilium.sessions.Entry;
import dev.consilium.sessions.Origin;
import dev.consilium.sessions.Session;
import dev.consilium.sessions.Wikilinks;
import dev.consilium.store.Archive;
import dev.consilium.store.Database;
import dev.consilium.store.Deletion;
import dev.consilium.store.Restoration;
import dev.consilium.store.SearchIndex;
import dev.consilium.store.SessionStore;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What has been stored: the part of the API that lists, finds, renames and deletes. */
public final class Sessions {
  /** How long a deleted session can be brought back. */
  public static final Duration UNDO_TIME = Duration.ofSeconds(10);

  /** By then whoever deleted a session has purged it, or has been killed. */
  private static final Duration ABANDONED_AFTER = Duration.ofMinutes(1);

  private final Database database;
  private final Archive archive;
  private final SessionStore store;
  private final SearchIndex index;
  private final Deletion deletion;
  private final Restoration restoration;
  private final Setup setup;
  private final Blobs blobs;
  private final Set<String> deletedHere = ConcurrentHashMap.newKeySet();

  Sessions(Database database, Archive archive, Blobs blobs, Setup setup) {
    this.database = database;
    this.setup = setup;
    this.archive = archive;
    store = archive.sessions();
    index = new SearchIndex(database);
    this.blobs = blobs;
    deletion = new Deletion(database, index, blobs);
    restoration = new Restoration(database);
  }

  /** Pinned first, then the most recently used. */
  public List<Session> list() {
    return store.list();
  }

  public Optional<Session> find(String idOrName) {
    return store.find(Session.checkedName(idOrName, new Guard(setup.settings())));
  }

  public Session get(String idOrName) {
    return find(idOrName)
        .or(() -> store.titled(idOrName))
        .orElseThrow(() -> Archive.unknown(idOrName));
  }

  /** A session's runs, or its room, oldest first. */
  public List<Entry> entries(Session session) {
    return store.entries(session.id());
  }

  /** Every run and room, newest first. */
  public List<Entry> entries() {
    return store.entries();
  }

  public Optional<Entry> entry(String id) {
    return archive.entry(id);
  }

  /** The runs and rooms whose questions link to {@code id}. */
  public List<Entry> linksTo(String id) {
    return store.linksTo(id);
  }

  /**
   * The sessions whose title or contents have every word. Each one's {@code latest} is its match.
   */
  public List<Session> search(String words) {
    return store.search(words, index);
  }

  /** Where the words of a search stand in one of its results. It reads the whole entry. */
  public Optional<Snippet> snippet(Entry match, String words) {
    return match.isRoom()
        ? archive.rooms().find(match.id()).flatMap(room -> Snippet.in(room, words))
        : archive.runs().find(match.id()).flatMap(run -> Snippet.in(run, words));
  }

  public void rename(Session session, String name) {
    store.rename(session.id(), Session.checkedName(name, new Guard(setup.settings())));
  }

  public void pin(Session session, boolean pinned) {
    store.pin(session.id(), pinned);
  }

  /** Hides a session. It can be restored until it is purged, at the latest when this closes. */
  public void delete(Session session) {
    store.hide(session.id());
    deletedHere.add(session.id());
  }

  public void restore(Session session) {
    store.restore(session.id());
  }

  /**
   * Removes a deleted session for good: from the database, attachments, search index and backups.
   */
  public void purge(Session session) {
    deletion.finish(session.id());
    deletedHere.remove(session.id());
  }

  /** A damaged or missing database, until the user has restored it or declined to. */
  public Optional<Damage> damage() {
    return restoration.damage();
  }

  /** As {@link #damage()}, after reading the whole database back. */
  public Optional<Damage> findDamage() {
    restoration.check();
    return damage();
  }

  /** Adds all that can be read of the damaged database and its backups to what was stored since. */
  public Damage.Restored restoreBackup(Damage damage) {
    Damage.Restored restored = restoration.restore();
    finishOverdueDeletions();
    return restored;
  }

  /** Stops offering to restore. The backups join the damaged database, and stay there. */
  public void declineBackup(Damage damage) {
    restoration.decline();
  }

  /**
   * Says which process is keeping this one waiting for the store, once that has gone on for a
   * couple of seconds. It never blocks, and is cheap enough to poll.
   */
  public Optional<String> waitingFor() {
    return database.waitingFor();
  }

  void close() {
    deletedHere.forEach(deletion::finish);
    deletedHere.clear();
    deletion.finishAbandonedBefore(Instant.now().minus(ABANDONED_AFTER));
  }

  private void finishOverdueDeletions() {
    deletion.finishOlderThan(Instant.now().minus(UNDO_TIME));
  }

  /** Finishes deletions that a crash left, drops unsent attachments and updates the index. */
  public void tidy() {
    try (Database.Use _ = database.use()) {
      finishOverdueDeletions();
      Set<String> used = store.references();
      // A backup that is still on offer may need attachments that nothing else refers to.
      if (damage().isEmpty()) {
        blobs.sweep(used);
      }
      index.update();
    }
  }

  public boolean isReadable(Entry entry, Origin reader) {
    return entry.isReadableBy(reader, setup.access().settings());
  }

  /** Changes whenever any process stores something. It is cheap enough to poll. */
  public String version() {
    return database.version();
  }

  /** The run or room with this id, or else every turn of the session with this id or name. */
  public List<Entry> named(String id) {
    return entry(Wikilinks.id(id)).map(List::of).orElseGet(() -> entries(get(id)));
  }
}
