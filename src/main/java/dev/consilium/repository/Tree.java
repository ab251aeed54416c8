package dev.consilium.repository;

import static java.util.Objects.requireNonNull;

import dev.consilium.attachments.Bulk;
import dev.consilium.guard.GuardedFolder;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The files of a repository that the guard lets through, on disk or in a commit. A path that no
 * walk from the top reaches does not exist, whoever asks for it. Each folder is listed once.
 */
abstract class Tree {
  static final int MOST_FILES = 500_000;

  /**
   * {@code path} is from the top, with slashes. {@code stamp} changes whenever a file's content
   * does.
   */
  record Entry(String path, boolean isFolder, String stamp) {
    static final Entry TOP = new Entry("", true, "");

    String name() {
      return path.substring(path.lastIndexOf('/') + 1);
    }

    /** What the paths of a folder's children start with. */
    String prefix() {
      return path.isEmpty() ? "" : path + "/";
    }

    Optional<Bulk> bulk() {
      return Bulk.of(isFolder ? prefix() : path);
    }
  }

  record Listing(GuardedFolder guard, Map<String, Entry> children) {
    static Listing of(GuardedFolder guard, Stream<Entry> children) {
      return new Listing(
          guard,
          children.collect(
              Collectors.toMap(
                  Entry::name, child -> child, (first, _) -> first, LinkedHashMap::new)));
    }
  }

  private final GuardedFolder top;
  private final Map<String, Listing> listings = new ConcurrentHashMap<>();
  private @Nullable List<Entry> files;
  private @Nullable Map<String, Entry> versions;

  Tree(GuardedFolder top) {
    this.top = top;
  }

  abstract Listing list(Entry folder, GuardedFolder guard) throws IOException;

  /** At most {@code limit} bytes from the start of a file. */
  abstract byte[] bytes(Entry file, int limit) throws IOException;

  /** What names a file's content. */
  abstract Function<Entry, String> contentNames();

  /** Whether a file still has the content that its stamp stands for. */
  abstract boolean isAsListed(Entry file);

  final Path root() {
    return top.path();
  }

  final Collection<Entry> children(Entry folder) {
    return listing(folder).children().values();
  }

  /** The parent of {@code folder} has been listed, or its entry would not exist. */
  private Listing listing(Entry folder) {
    return listings.computeIfAbsent(
        folder.path(),
        path -> {
          try {
            GuardedFolder guard =
                path.isEmpty()
                    ? top
                    : requireNonNull(
                            listings.get(path.substring(0, Math.max(0, path.lastIndexOf('/')))))
                        .guard()
                        .inside(folder.name());
            return list(folder, guard);
          } catch (NoSuchFileException _) {
            return new Listing(top, Map.of());
          } catch (IOException e) {
            throw new InputException(
                root().resolve(path) + " could not be read (" + e.getMessage() + ").", e);
          }
        });
  }

  final Optional<Entry> find(String path) {
    Optional<Entry> found = Optional.of(Entry.TOP);
    for (String name : StringUtils.split(path, '/')) {
      found = found.filter(Entry::isFolder).map(folder -> listing(folder).children().get(name));
    }
    return found;
  }

  /** Every file, which can take seconds. */
  final synchronized List<Entry> files() {
    if (files == null) {
      files =
          filesIn(Entry.TOP, _ -> true, MOST_FILES)
              .orElseThrow(
                  () ->
                      new InputException(
                          root()
                              + " has more than "
                              + Words.count(MOST_FILES, "file")
                              + ": name the part of it that matters."));
    }
    return files;
  }

  /** Every file, by a key that changes with its path or its content. */
  final synchronized Map<String, Entry> versions() {
    if (versions == null) {
      Function<Entry, String> content = contentNames();
      Map<String, Entry> all = new LinkedHashMap<>();
      files().forEach(file -> all.put(version(file, content.apply(file)), file));
      versions = all;
    }
    return versions;
  }

  static String version(Entry file, String content) {
    return file.path() + "\0" + content;
  }

  /** Empty as soon as there are more than {@code most}. */
  final Optional<List<Entry>> filesIn(Entry start, Predicate<Entry> wanted, int most) {
    List<Entry> found = new ArrayList<>();
    Deque<Entry> pending = new ArrayDeque<>(List.of(start));
    while (!pending.isEmpty() && found.size() <= most) {
      Entry next = pending.removeFirst();
      if (next.isFolder()) {
        children(next).stream().filter(wanted).forEach(pending::add);
      } else {
        found.add(next);
      }
    }
    return Optional.of(found).filter(_ -> found.size() <= most);
  }
}
