package dev.consilium.repository;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;

import dev.consilium.models.Tokens;
import dev.consilium.support.Words;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.StringJoiner;
import java.util.TreeMap;

/**
 * A repository's folders and files in a fixed number of tokens: one line for each folder that it
 * has room to open.
 */
final class FileMap {
  private static final int MOST_MISSES = 20;

  /** A lower rank is opened sooner. */
  private record Pending(Tree.Entry folder, int rank) {}

  private final Tree tree;
  private final List<String> known;
  private final Collection<String> focus;

  /**
   * {@code known} are sorted paths, for the counts. The folders that lead to {@code focus} open
   * first.
   */
  FileMap(Tree tree, List<String> known, Collection<String> focus) {
    this.tree = tree;
    this.known = known;
    this.focus = focus;
  }

  String of(Tree.Entry start, int room) {
    Map<String, String> lines = new TreeMap<>();
    PriorityQueue<Pending> pending =
        new PriorityQueue<>(
            comparingInt(Pending::rank).thenComparing(each -> each.folder().path()));
    pending.add(new Pending(start, 0));
    int left = room;
    for (int misses = 0; !pending.isEmpty() && misses < MOST_MISSES; ) {
      Pending next = pending.remove();
      Collection<Tree.Entry> children = tree.children(next.folder());
      // Such as src/main/java/com, which the lines below it spell out anyway.
      boolean passage =
          children.size() == 1
              && children.iterator().next().isFolder()
              && children.iterator().next().bulk().isEmpty();
      String line =
          passage ? "" : line(next.folder(), children, lines.isEmpty() ? room / 2 : room / 12);
      if (Tokens.estimate(line) > left) {
        misses++;
        continue;
      }
      left -= Tokens.estimate(line);
      if (!passage) {
        lines.put(next.folder().prefix(), line);
      }
      children.stream()
          .filter(child -> child.isFolder() && (child.bulk().isEmpty() || start.bulk().isPresent()))
          .forEach(
              child -> pending.add(new Pending(child, next.rank() + (passage ? 0 : step(child)))));
    }
    return String.join("\n", lines.values());
  }

  private int step(Tree.Entry folder) {
    if (Ranking.isAside(folder.name()) || folder.name().startsWith(".")) {
      return 3;
    }
    return focus.stream().anyMatch(path -> path.startsWith(folder.prefix())) ? 0 : 1;
  }

  private String line(Tree.Entry folder, Collection<Tree.Entry> children, int room) {
    StringJoiner line =
        new StringJoiner(
            ", ", (folder.path().isEmpty() ? "./" : Words.path(folder.prefix())) + ": ", "");
    int shown = 0;
    for (Tree.Entry child :
        children.stream()
            .sorted(
                comparing(Tree.Entry::isFolder)
                    .thenComparing(each -> !Ranking.isAside(each.name()))
                    .reversed())
            .toList()) {
      if (line.length() > 4 * room) {
        return line + " and " + Words.number(children.size() - (long) shown) + " more";
      }
      line.add(label(child));
      shown++;
    }
    return line.toString();
  }

  private String label(Tree.Entry entry) {
    String bulk = entry.bulk().map(kind -> " [" + kind.label() + "]").orElse("");
    // A slash comes just before a zero.
    int files = entry.isFolder() ? place(entry.path() + "0") - place(entry.prefix()) : 0;
    return Words.path(entry.name())
        + (entry.isFolder() ? "/" : "")
        + (files > 0 ? " (" + files + ")" : "")
        + bulk;
  }

  private int place(String path) {
    int at = Collections.binarySearch(known, path);
    return at < 0 ? -at - 1 : at;
  }
}
