package dev.consilium.repository;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.consilium.support.FileLocks;
import dev.consilium.support.InputException;
import dev.consilium.support.SafeFiles;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexFormatTooNewException;
import org.apache.lucene.index.IndexFormatTooOldException;
import org.apache.lucene.index.IndexNotFoundException;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.NIOFSDirectory;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One repository's index on disk. It is updated in short turns, so that processes share the work
 * and nobody waits long.
 */
final class WordIndex {
  private static final Logger LOG = LoggerFactory.getLogger(WordIndex.class);
  private static final int CORES = Runtime.getRuntime().availableProcessors();
  private static final Duration TURN = Duration.ofSeconds(4);

  /** Lets a run's first requests leave before the background work takes a core. */
  private static final Duration PAUSE = Duration.ofMillis(1500);

  private final Path folder;
  private final Set<Tree> current =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));
  private final ReentrantLock writing = new ReentrantLock(true);
  private @Nullable Tree wanted;
  private @Nullable Thread background;
  private volatile long written;
  private volatile boolean closed;
  private volatile ReadingOrder order = ReadingOrder.of("");

  WordIndex(Path folder) {
    this.folder = folder;
  }

  /** For every update from now on. */
  void prefer(ReadingOrder order) {
    this.order = order;
  }

  /** The sorted paths of the last update, which saves a walk; none before the first. */
  List<String> knownPaths() {
    try {
      Files.setLastModifiedTime(folder, FileTime.from(Instant.now()));
      return List.of(StringUtils.split(Files.readString(folder.resolve("paths")), '\0'));
    } catch (IOException _) {
      return List.of();
    }
  }

  /**
   * Works on every core until {@code deadline}, and says whether the index now has all of {@code
   * tree}.
   */
  boolean update(Tree tree, Instant deadline) {
    return turn(tree, CORES, deadline);
  }

  /** Updates until it has all of {@code tree}, or until about {@code deadline}. */
  boolean complete(Tree tree, Instant deadline) {
    do {
      Instant end = ObjectUtils.min(deadline, Instant.now().plus(TURN));
      if (turn(tree, CORES, end)) {
        return true;
      }
    } while (Instant.now().isBefore(deadline)
        && !closed
        && !Thread.currentThread().isInterrupted());
    return false;
  }

  /** Not once another process has written to the index, perhaps for another branch. */
  private boolean isCurrent(Tree tree) {
    return current.contains(tree) && written == generation();
  }

  private long generation() {
    return SegmentInfos.getLastCommitGeneration(
        ArrayUtils.nullToEmpty(folder.resolve("words").toFile().list()));
  }

  private boolean turn(Tree tree, int workers, Instant deadline) {
    if (isCurrent(tree)) {
      return true;
    }
    // The walk holds no lock.
    var _ = tree.versions();
    try {
      long patience = Duration.between(Instant.now(), deadline).toMillis();
      if (!writing.tryLock(patience, TimeUnit.MILLISECONDS)) {
        return isCurrent(tree);
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      return false;
    }
    try {
      return isCurrent(tree) || (!closed && write(tree, workers, deadline));
    } finally {
      writing.unlock();
    }
  }

  private boolean write(Tree tree, int workers, Instant deadline) {
    Thread caller = Thread.currentThread();
    try (Closeable turn = lockBy(deadline)) {
      if (turn == null) {
        return false;
      }
      current.clear();
      IOFunction<Directory, Boolean> update =
          directory ->
              new IndexUpdate(directory, tree)
                  .run(
                      order,
                      workers,
                      () -> closed || caller.isInterrupted() || Instant.now().isAfter(deadline));
      if (mending(update)) {
        written = generation();
        current.add(tree);
      }
      // Last, since another process takes it to mean that there is an index to search.
      SafeFiles.replace(
          folder.resolve("paths"),
          tree.files().stream()
              .map(Tree.Entry::path)
              .sorted()
              .collect(joining("\0"))
              .getBytes(UTF_8));
      return isCurrent(tree);
    } catch (IOException e) {
      throw new InputException(
          "The repository's index in " + folder + " could not be written (" + e.getMessage() + ").",
          e);
    }
  }

  /** Null if another process keeps the index until then. */
  private @Nullable Closeable lockBy(Instant deadline) throws IOException {
    Path lock = Files.createDirectories(folder).resolve("lock");
    Closeable turn = FileLocks.ifFree(lock);
    while (turn == null
        && Instant.now().isBefore(deadline)
        && !closed
        && !Thread.currentThread().isInterrupted()) {
      LockSupport.parkNanos(20_000_000);
      turn = FileLocks.ifFree(lock);
    }
    return turn;
  }

  /** A damaged index is simply made again. */
  private <T> T mending(IOFunction<Directory, T> work) throws IOException {
    try {
      return open(work);
    } catch (CorruptIndexException
        | IndexFormatTooOldException
        | IndexFormatTooNewException
        | NoSuchFileException
        | EOFException _) {
      FileUtils.deleteDirectory(folder.resolve("words").toFile());
      return open(work);
    }
  }

  private <T> T open(IOFunction<Directory, T> work) throws IOException {
    try (Directory directory = unsynced(folder.resolve("words"))) {
      return work.apply(directory);
    }
  }

  /** A busy disk can take seconds to confirm a write, and a lost index is only made again. */
  private static Directory unsynced(Path path) throws IOException {
    return new NIOFSDirectory(path) {
      @Override
      public void sync(Collection<String> names) {}

      @Override
      public void syncMetaData() {}
    };
  }

  /** Empty if the index cannot be read, in which case the next update makes it again. */
  <T> Optional<T> search(IOFunction<IndexSearcher, T> query) {
    try {
      return Optional.of(
          open(
              directory -> {
                try (DirectoryReader reader = DirectoryReader.open(directory)) {
                  IndexSearcher searcher = new IndexSearcher(reader);
                  searcher.setQueryCache(null);
                  return query.apply(searcher);
                }
              }));
    } catch (IOException e) {
      if (!(e instanceof IndexNotFoundException) && !Thread.currentThread().isInterrupted()) {
        discard(e);
      }
      return Optional.empty();
    }
  }

  private void discard(IOException damage) {
    LOG.warn("An index could not be read: {}", damage.getMessage());
    current.clear();
    try (Closeable _ = FileLocks.acquire(folder.resolve("lock"))) {
      Files.deleteIfExists(folder.resolve("paths"));
      FileUtils.deleteDirectory(folder.resolve("words").toFile());
    } catch (IOException _) {
      // The next update says what is wrong with the folder.
    }
  }

  /** Goes on in the background, on one core. The latest tree is the one that counts. */
  synchronized void follow(Tree tree) {
    if (closed || isCurrent(tree)) {
      return;
    }
    wanted = tree;
    if (background == null) {
      background = Thread.ofPlatform().name("index").daemon().start(this::catchUp);
    }
  }

  private void catchUp() {
    var _ =
        new CompletableFuture<Boolean>()
            .completeOnTimeout(true, PAUSE.toMillis(), TimeUnit.MILLISECONDS)
            .join();
    for (Tree tree = next(null); tree != null; ) {
      boolean done = true;
      try {
        done = turn(tree, 1, Instant.now().plus(TURN));
      } catch (RuntimeException e) {
        LOG.warn("A repository was not indexed: {}", e.getMessage());
      }
      tree = next(done ? tree : null);
    }
  }

  private synchronized @Nullable Tree next(@Nullable Tree done) {
    if (closed || Objects.equals(wanted, done)) {
      wanted = null;
      background = null;
    }
    return wanted;
  }

  /** Stops the background work, and waits until what it has read is kept. */
  void close() {
    closed = true;
    writing.lock();
    try {
      current.clear();
    } finally {
      writing.unlock();
    }
  }
}
