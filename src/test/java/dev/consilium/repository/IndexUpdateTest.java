package dev.consilium.repository;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.guard.Guard;
import dev.consilium.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.eclipse.jgit.dircache.DirCache;
import org.eclipse.jgit.util.FS;
import org.junit.jupiter.api.Test;

class IndexUpdateTest extends WithRepository {
  private final Directory index = new ByteBuffersDirectory();

  @Test
  void wordsOfAFileEditedMeanwhileDoNotStandForItsCommittedContent() throws IOException {
    stageZebra(1_000_000);
    shop.commit();
    Tree listed = listing();
    shop.write("zoo.py", "otter");
    update(listed);
    assertThat(filesWith("otter")).isOne();

    stageZebra(2_000_000);
    update(listing());

    assertThat(filesWith("zebra")).isOne();
    assertThat(filesWith("otter")).isZero();
  }

  /** With an old time, so that Git trusts it to be unchanged. */
  private void stageZebra(long modified) throws IOException {
    shop.write("zoo.py", "zebra");
    Files.setLastModifiedTime(shop.root().resolve("zoo.py"), FileTime.fromMillis(modified));
    shop.git("add", "-A");
  }

  private Tree listing() throws IOException {
    DirCache staged = DirCache.read(shop.root().resolve(".git/index").toFile(), FS.DETECTED);
    Tree tree =
        new DiskTree(
            new Guard(Settings.load(environment)).open(shop.root()), () -> new Staged(staged, ""));
    var _ = tree.versions();
    return tree;
  }

  private void update(Tree tree) throws IOException {
    assertThat(new IndexUpdate(index, tree).run(ReadingOrder.of(""), 1, () -> false)).isTrue();
  }

  private int filesWith(String word) throws IOException {
    int hash = new Terms().ofText(word).iterator().next();
    try (DirectoryReader reader = DirectoryReader.open(index)) {
      return new IndexSearcher(reader)
          .count(new TermQuery(new Term(IndexUpdate.WORDS, TermStream.bytes(hash))));
    }
  }
}
