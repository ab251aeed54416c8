package dev.consilium.store;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.Page;
import org.h2.mvstore.db.ValueDataType;
import org.h2.mvstore.tx.TransactionStore;
import org.h2.result.Row;
import org.h2.value.Value;
import org.h2.value.VersionedValue;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a damaged file, read below SQL as H2's own Recover tool does: SQL will not open a
 * file in which any table or index has lost its top page.
 */
final class RawRows implements AutoCloseable {
  /** Stands for one or more rows that cannot be read. */
  static final List<@Nullable String> LOST = List.of();

  private final MVStore store;

  /** Throws {@link Damaged} if nothing can be made of the file. */
  RawRows(Path file) {
    store =
        Damaged.ifUnreadable(
            () -> new MVStore.Builder().fileName(file.toString()).recoveryMode().readOnly().open());
  }

  /** Table by table, each in the order of its keys, with every value as text. */
  void forEach(Consumer<List<@Nullable String>> rows) {
    TransactionStore tables = attempt(() -> new TransactionStore(store, new ValueDataType()));
    List<String> names = attempt(() -> List.copyOf(store.getMapNames()));
    if (tables == null || names == null) {
      return;
    }
    for (String name : names) {
      if (name.startsWith("table.")) {
        walk(
            attempt(
                () -> tables.<Long, VersionedValue<Row>>openMap(name, null, null).getRootPage()),
            rows);
      }
    }
  }

  private static void walk(
      @Nullable Page<Long, VersionedValue<Row>> page, Consumer<List<@Nullable String>> rows) {
    // In recovery mode H2 gives an empty page for one that it cannot read.
    if (page == null || (page.isLeaf() && page.getKeyCount() == 0)) {
      rows.accept(LOST);
      return;
    }
    for (int i = 0; i < (page.isLeaf() ? page.getKeyCount() : page.getRawChildPageCount()); i++) {
      int at = i;
      if (page.isLeaf()) {
        List<@Nullable String> row = attempt(() -> text(page.getValue(at).getCommittedValue()));
        rows.accept(row == null ? LOST : row);
      } else {
        walk(attempt(() -> page.getChildPage(at)), rows);
      }
    }
  }

  /** A row that was never committed has no value. */
  private static List<@Nullable String> text(@Nullable Row row) {
    List<@Nullable String> values = new ArrayList<>();
    for (Value value : row == null ? new Value[0] : row.getValueList()) {
      values.add(value.getString());
    }
    return values;
  }

  private static <T> @Nullable T attempt(Supplier<T> reading) {
    try {
      return Damaged.ifUnreadable(reading);
    } catch (Damaged _) {
      return null;
    }
  }

  @Override
  public void close() {
    store.closeImmediately();
  }
}
