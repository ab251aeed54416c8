package dev.consilium.repository;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.consilium.attachments.Bulk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;

/**
 * Brings an index nearer to a tree: it drops what has gone, and reads what is new until time is up.
 */
record IndexUpdate(Directory directory, Tree tree) {
  static final String PATH = "path";
  static final String NAME = "name";
  static final String WORDS = "words";

  private static final String VERSION = "version";
  private static final int MOST_BYTES = 512 << 10;
  private static final FieldType COUNTED = counted();

  /** True if nothing is left. */
  boolean run(ReadingOrder order, int workers, BooleanSupplier timeIsUp) throws IOException {
    Set<String> stale = versions();
    Map<Tree.Entry, String> missing = new LinkedHashMap<>();
    tree.versions()
        .forEach(
            (version, file) -> {
              if (!stale.remove(version) && !stale.remove(byStamp(file))) {
                missing.put(file, version);
              }
            });
    if (stale.isEmpty() && missing.isEmpty() && DirectoryReader.indexExists(directory)) {
      return true;
    }
    Queue<Tree.Entry> pending = new ConcurrentLinkedQueue<>(order.sorted(missing.keySet()));
    // Committing on close would wait for merges, which can outlast the caller's time.
    IndexWriterConfig config =
        new IndexWriterConfig().setCommitOnClose(false).setRAMBufferSizeMB(8);
    try (IndexWriter writer = new IndexWriter(directory, config)) {
      writer.deleteDocuments(
          stale.stream().map(version -> new Term(VERSION, version)).toArray(Term[]::new));
      IntStream.range(0, workers)
          .parallel()
          .forEach(_ -> drain(pending, missing, writer, timeIsUp));
      writer.commit();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    return pending.isEmpty();
  }

  private void drain(
      Queue<Tree.Entry> pending,
      Map<Tree.Entry, String> versions,
      IndexWriter writer,
      BooleanSupplier timeIsUp) {
    Terms terms = new Terms();
    TermStream name = new TermStream();
    TermStream words = new TermStream();
    try {
      for (Tree.Entry file = pending.poll();
          file != null;
          file = timeIsUp.getAsBoolean() ? null : pending.poll()) {
        String text = text(file);
        String version = tree.isAsListed(file) ? versions.get(file) : byStamp(file);
        Document document = new Document();
        document.add(new StringField(VERSION, version, Field.Store.NO));
        document.add(new StringField(PATH, file.path(), Field.Store.YES));
        if (!text.isEmpty() && Bulk.of(file.path(), text).isEmpty()) {
          document.add(new Field(NAME, name.of(terms.counted(file.path())), COUNTED));
          document.add(new Field(WORDS, words.of(terms.counted(text)), COUNTED));
        }
        writer.addDocument(document);
      }
      // The commit would write every worker's buffer on one core.
      var _ = writer.flushNextBuffer();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Identifiers are ASCII in nearly every encoding, so none is looked for. */
  private String text(Tree.Entry file) {
    try {
      byte[] bytes = tree.bytes(file, MOST_BYTES);
      return Sources.isBinary(bytes)
          ? ""
          : new String(bytes, Sources.isUtf16(bytes) ? StandardCharsets.UTF_16 : UTF_8);
    } catch (IOException _) {
      return "";
    }
  }

  /**
   * For a file that has changed since it was listed. Under Git's id its new words would stand for
   * the old content, on every branch that has it.
   */
  private static String byStamp(Tree.Entry file) {
    return Tree.version(file, file.stamp());
  }

  private Set<String> versions() throws IOException {
    Set<String> versions = new HashSet<>();
    if (!DirectoryReader.indexExists(directory)) {
      return versions;
    }
    try (DirectoryReader reader = DirectoryReader.open(directory)) {
      for (LeafReaderContext segment : reader.leaves()) {
        Bits live = segment.reader().getLiveDocs();
        TermsEnum all = segment.reader().terms(VERSION).iterator();
        for (BytesRef version = all.next(); version != null; version = all.next()) {
          if (live == null || isLive(all.postings(null, PostingsEnum.NONE), live)) {
            versions.add(version.utf8ToString());
          }
        }
      }
    }
    return versions;
  }

  private static boolean isLive(PostingsEnum documents, Bits live) throws IOException {
    while (documents.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
      if (live.get(documents.docID())) {
        return true;
      }
    }
    return false;
  }

  private static FieldType counted() {
    FieldType type = new FieldType();
    type.setIndexOptions(IndexOptions.DOCS_AND_FREQS);
    type.freeze();
    return type;
  }
}
