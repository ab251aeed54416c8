package dev.consilium.store;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.consilium.support.FileLocks;
import dev.consilium.support.Json;
import dev.consilium.support.SearchWords;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.TieredMergePolicy;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.NIOFSDirectory;
import org.apache.lucene.util.QueryBuilder;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;

/**
 * Full-text search over everything said. The index holds nothing that the database lacks, and
 * catches up when it is asked, so that no run ever waits for it.
 */
public final class SearchIndex {
  private static final int MOST_HITS = 200;
  private static final int MOST_WORDS = 32;
  private static final int BATCH = 50;
  private static final Set<String> SAID =
      Set.of("problem", "question", "text", "summary", "reason");

  public record Place(String id, long lastEvent) {}

  private record Changed(String id, long lastEvent, List<String> events) {}

  private interface Work<T> {
    T on(Directory directory, Analyzer analyzer) throws IOException;
  }

  private final Database database;

  public SearchIndex(Database database) {
    this.database = database;
  }

  /** Reads what is new, so that the next search need not. */
  public void update() {
    var _ = search("", Long.MAX_VALUE);
  }

  /**
   * The ids of the entries that hold every word, or a word that starts with it, as of {@code
   * lastEvent} or later.
   */
  List<String> search(String words, long lastEvent) {
    return withIndex(
        (directory, analyzer) -> {
          catchUp(directory, analyzer, lastEvent);
          try (DirectoryReader reader = DirectoryReader.open(directory)) {
            List<String> ids = new ArrayList<>();
            StoredFields stored = reader.storedFields();
            for (ScoreDoc hit :
                new IndexSearcher(reader).search(query(words, analyzer), MOST_HITS).scoreDocs) {
              ids.add(stored.document(hit.doc).get("id"));
            }
            return ids;
          }
        });
  }

  private static Query query(String words, Analyzer analyzer) {
    BooleanQuery.Builder all = new BooleanQuery.Builder();
    // Chinese has no spaces, so one typed word can be a phrase of several tokens.
    Arrays.stream(StringUtils.split(words))
        .limit(MOST_WORDS)
        .map(
            word ->
                new QueryBuilder(analyzer).createPhraseQuery("said", StringUtils.left(word, 100)))
        .filter(Objects::nonNull)
        .forEach(
            word ->
                all.add(
                    word instanceof TermQuery one ? new PrefixQuery(one.getTerm()) : word,
                    BooleanClause.Occur.MUST));
    return all.build();
  }

  private void catchUp(Directory directory, Analyzer analyzer, long lastEvent) throws IOException {
    boolean exists = DirectoryReader.indexExists(directory);
    long seen =
        exists
            ? Long.parseLong(
                SegmentInfos.readLatestCommit(directory).getUserData().getOrDefault("seen", "0"))
            : 0;
    List<Changed> batch = seen < lastEvent ? changedSince(seen) : List.of();
    if (exists && batch.isEmpty()) {
      return;
    }
    try (IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig(analyzer))) {
      for (; !batch.isEmpty(); batch = changedSince(seen)) {
        for (Changed entry : batch) {
          writer.updateDocument(new Term("id", entry.id()), document(entry));
          seen = entry.lastEvent();
        }
      }
      writer.setLiveCommitData(Map.of("seen", Long.toString(seen)).entrySet());
    }
  }

  private List<Changed> changedSince(long seen) {
    return database.transaction(
        handle ->
            handle
                .select(
                    "select id, last_event from entry where last_event > ? order by last_event limit ?",
                    seen,
                    BATCH)
                .map(ConstructorMapper.of(Place.class))
                .map(at -> new Changed(at.id(), at.lastEvent(), EventRows.events(handle, at.id())))
                .list());
  }

  private static Document document(Changed entry) throws IOException {
    Document document = new Document();
    document.add(new StringField("id", entry.id(), Field.Store.YES));
    for (String event : entry.events()) {
      try (JsonParser parser = Json.MAPPER.createParser(event)) {
        while (parser.nextToken() != null) {
          if (parser.currentToken() == JsonToken.VALUE_STRING
              && SAID.contains(requireNonNullElse(parser.currentName(), ""))) {
            document.add(new TextField("said", parser.getText(), Field.Store.NO));
          }
        }
      }
    }
    return document;
  }

  /** Lucene only marks a deletion, so the segments that held these are rewritten. */
  void forget(List<String> ids) {
    var _ =
        withIndex(
            (directory, analyzer) -> {
              IndexWriterConfig config =
                  new IndexWriterConfig(analyzer)
                      .setMergePolicy(new TieredMergePolicy().setForceMergeDeletesPctAllowed(0));
              try (IndexWriter writer = new IndexWriter(directory, config)) {
                writer.deleteDocuments(
                    ids.stream().map(id -> new Term("id", id)).toArray(Term[]::new));
                writer.forceMergeDeletes();
                return writer.commit();
              }
            });
  }

  private <T> T withIndex(Work<T> work) {
    Path folder = database.place().resolve("index");
    try (Database.Use _ = database.use();
        Closeable _ = FileLocks.acquire(database.folder().resolve("index.lock"))) {
      try (Directory directory = new NIOFSDirectory(folder)) {
        return work.on(directory, SearchWords.ANALYZER);
      } catch (IOException _) {
        // A damaged index is simply made again.
        FileUtils.deleteDirectory(folder.toFile());
        try (Directory directory = new NIOFSDirectory(folder)) {
          return work.on(directory, SearchWords.ANALYZER);
        }
      }
    } catch (IOException e) {
      throw new StoreException(
          "The search index in " + folder + " could not be written (" + e.getMessage() + ").", e);
    }
  }
}
