package dev.consilium.desktop.shell;

import dev.consilium.desktop.kit.Background;
import dev.consilium.report.Snippet;
import dev.consilium.sessions.Entry;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/**
 * The snippets of a search's results. Each reads a whole run, so they are fetched one at a time,
 * and only for the rows that still want one. For the UI thread.
 */
final class Snippets {
  private record Key(Entry entry, String words) {}

  private record Wish(Key key, Consumer<Optional<Snippet>> show) {}

  private final BiFunction<Entry, String, Optional<Snippet>> finder;
  private final Background background;
  private final Map<Key, Optional<Snippet>> known = new HashMap<>();
  private final SequencedMap<Object, Wish> wishes = new LinkedHashMap<>();
  private boolean busy;

  /** {@code finder} is called off the UI thread. */
  Snippets(BiFunction<Entry, String, Optional<Snippet>> finder, Background background) {
    this.finder = finder;
    this.background = background;
  }

  /** Replaces what {@code row} asked for before. One that is known is shown at once. */
  void request(Object row, Entry entry, String words, Consumer<Optional<Snippet>> show) {
    known.keySet().removeIf(key -> !key.words().equals(words));
    wishes.put(row, new Wish(new Key(entry, words), show));
    serve();
  }

  void withdraw(Object row) {
    wishes.remove(row);
  }

  private void serve() {
    // A row may ask again as it is shown one.
    for (Object row : List.copyOf(wishes.keySet())) {
      Wish wish = wishes.get(row);
      if (wish != null && known.containsKey(wish.key())) {
        wishes.remove(row);
        wish.show().accept(known.get(wish.key()));
      }
    }
    if (!busy && !wishes.isEmpty()) {
      busy = true;
      Key key = wishes.firstEntry().getValue().key();
      // A run that cannot be read says so when it is opened.
      background.fetch(
          () -> finder.apply(key.entry(), key.words()),
          found -> learn(key, found),
          _ -> learn(key, Optional.empty()));
    }
  }

  private void learn(Key key, Optional<Snippet> found) {
    busy = false;
    known.put(key, found);
    serve();
  }
}
