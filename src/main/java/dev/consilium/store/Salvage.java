package dev.consilium.store;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.lang3.math.NumberUtils;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Update;
import org.jspecify.annotations.Nullable;

/**
 * Copies the sound rows of a damaged file into a new one of the same format. The schema may be what
 * was lost, so a row belongs to the table whose columns and checksum it fits.
 */
final class Salvage {
  private static final int MIGRATION_COLUMNS = 10;
  private static final int ROWS_PER_COMMIT = 1000;

  private final Handle into;
  private final List<Table> tables;

  /** In format 1, the events that come straight after unreadable rows. */
  private final List<List<@Nullable String>> afterGaps = new ArrayList<>();

  private boolean inGap;
  private int saved;

  private Salvage(Handle into) {
    this.into = into;
    // A recap without its entry would outlive a deletion, and the events give it again.
    tables =
        Table.all(into).stream().filter(table -> !table.name().matches("REVISION|RECAP")).toList();
  }

  /** Empty if no row could be read. */
  static Optional<DatabaseFile> of(Path damaged, ScratchFiles scratch) throws IOException {
    RawRows opened;
    try {
      opened = new RawRows(scratch.copyOf(damaged).path());
    } catch (Damaged _) {
      return Optional.empty();
    }
    try (RawRows rows = opened) {
      DatabaseFile draft = scratch.empty(format(rows));
      try (Handle into = draft.open()) {
        into.execute("set referential_integrity false");
        Salvage salvage = new Salvage(into);
        into.begin();
        rows.forEach(salvage::take);
        salvage.cutAtGaps();
        into.commit();
        return Optional.of(draft).filter(_ -> salvage.saved > 0);
      }
    }
  }

  /** As Flyway recorded it, or else by whether the rows have checksums. */
  private static int format(RawRows rows) {
    AtomicInteger recorded = new AtomicInteger();
    AtomicInteger guessed = new AtomicInteger(1);
    rows.forEach(
        row -> {
          if (row.size() == MIGRATION_COLUMNS) {
            recorded.accumulateAndGet(NumberUtils.toInt(row.get(1)), Math::max);
          } else if (row.size() > 3 && ("" + row.getLast()).matches("[0-9a-f]{32}")) {
            guessed.set(Formats.CURRENT);
          }
        });
    return recorded.get() > 1 ? Math.min(recorded.get(), Formats.CURRENT) : guessed.get();
  }

  private void take(List<@Nullable String> row) {
    Optional<Table> taker =
        tables.stream()
            .filter(table -> table.columns().size() == row.size() && insert(table, row))
            .findFirst();
    if (inGap && taker.filter(Salvage::isUncheckedEvent).isPresent()) {
      afterGaps.add(row);
    }
    inGap = taker.isEmpty();
    if (taker.isPresent() && ++saved % ROWS_PER_COMMIT == 0) {
      into.commit().begin();
    }
  }

  private static boolean isUncheckedEvent(Table table) {
    return table.name().equals("EVENT") && !table.hasChecksum();
  }

  private boolean insert(Table table, List<@Nullable String> row) {
    if (isUncheckedEvent(table) && !ReadBack.isJson(requireNonNullElse(row.getLast(), ""))) {
      return false;
    }
    List<Table.Column> given =
        table.columns().stream().filter(column -> column.formula() == null).toList();
    String sql =
        "insert into %s (%s) values (%s)"
            .formatted(
                table.name(),
                given.stream().map(Table.Column::name).collect(joining(", ")),
                String.join(", ", Collections.nCopies(given.size(), "?")));
    into.execute("savepoint before_row");
    try (Update insert = into.createUpdate(sql)) {
      for (int i = 0; i < given.size(); i++) {
        insert.bind(i, row.get(i));
      }
      // The last column is worked out anew if it is a checksum.
      String last =
          Damaged.ifUnreadable(
              () ->
                  insert
                      .executeAndReturnGeneratedKeys(table.columns().getLast().name())
                      .mapTo(String.class)
                      .findOne()
                      .orElse(""));
      Damaged.unless(!table.hasChecksum() || last.equals(row.getLast()), "a wrong checksum");
      return true;
    } catch (Damaged _) {
      into.execute("rollback to savepoint before_row");
      return false;
    }
  }

  /** Format 1 does not number an entry's events, so any entry begun by then may have lost some. */
  private void cutAtGaps() {
    for (List<@Nullable String> event : afterGaps) {
      into.execute(
          "delete from event where seq >= ? and entry_id not in (select id from entry where started_at >= ?)",
          event.getFirst(),
          EventRows.time("" + event.getLast()));
    }
  }
}
