package dev.consilium.repository;

import static java.util.stream.Collectors.joining;

import dev.consilium.attachments.Bulk;
import dev.consilium.attachments.Excerpt;
import dev.consilium.models.Tokens;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/**
 * Makes the {@link Codebase} of one question. What it holds is bounded, however large the
 * repository.
 */
final class Survey {
  private static final int WHOLE_FILES = 200;
  private static final int WHOLE_TOKENS = 40_000;
  private static final int MAP_TOKENS = 2500;
  private static final int MATCH_TOKENS = 6000;
  private static final int TURN_TOKENS = 9000;
  private static final int TURNS = 3;
  private static final int PASSAGE_LINES = 45;

  /** As a share of the best match's score. */
  private static final double WEAKEST_MATCH = 0.25;

  /** A larger repository is not walked before the first request, once it has an index. */
  private static final int WALKED_FILES = 10_000;

  /** What the index has not read by then, it reads while the panel works. */
  private static final Duration PATIENCE = Duration.ofMillis(4500);

  private static final Pattern FILE_NAME =
      Pattern.compile("(?<![\\w.@/-])[\\w.@/-]{0,200}\\w\\.[A-Za-z]\\w{0,9}\\b");

  private final Instant deadline = Instant.now().plus(PATIENCE);
  private final Brief brief;
  private final Sources sources;
  private final Tree tree;
  private final String commit;
  private final @Nullable Change change;
  private final int room;

  Survey(Brief brief, Sources sources, String commit, @Nullable Change change) {
    this.brief = brief;
    this.sources = sources;
    this.commit = commit;
    this.change = change;
    tree = sources.tree();
    room = brief.room() - (change == null ? 0 : Tokens.estimate(change.text()));
    if (room < 0 && change != null) {
      throw new InputException(
          "The change is about "
              + Words.count(-room, "token")
              + " too long for the panel's smallest model: review fewer commits, or use a model with a larger context.");
    }
  }

  /** Those of {@code paths} that {@code question} names, if a name is not shared by many. */
  static List<String> named(String question, List<String> paths) {
    return fileNames(question)
        .map(
            name ->
                paths.stream()
                    .filter(path -> path.endsWith(name) && ("/" + path).endsWith("/" + name))
                    .toList())
        .filter(found -> found.size() <= 3)
        .flatMap(List::stream)
        .distinct()
        .toList();
  }

  private static Stream<String> fileNames(String question) {
    return FILE_NAME
        .matcher(question)
        .results()
        .map(found -> Strings.CS.removeStart(found.group(), "./"))
        .distinct()
        .limit(20);
  }

  Codebase ofChange() {
    return codebase(Codebase.Reach.CHANGE, 0, "", List.of(), List.of(), 0, 0);
  }

  /** Empty if it is too large to send whole. */
  Optional<Codebase> whole() {
    Optional<List<Tree.Entry>> files =
        tree.filesIn(
            Tree.Entry.TOP, entry -> !entry.isFolder() || entry.bulk().isEmpty(), WHOLE_FILES);
    if (files.isEmpty()) {
      return Optional.empty();
    }
    // The walk does not enter a vendored folder, of which the question may name a file.
    Stream<Tree.Entry> spelledOut =
        fileNames(brief.question())
            .flatMap(name -> tree.find(name).stream())
            .filter(entry -> !entry.isFolder());
    List<String> paths =
        Stream.concat(files.get().stream(), spelledOut)
            .map(Tree.Entry::path)
            .distinct()
            .sorted()
            .toList();
    List<String> named = named(brief.question(), paths);
    String map =
        new FileMap(tree, paths, List.of()).of(Tree.Entry.TOP, Math.min(MAP_TOKENS, room / 5));
    List<Excerpt> excerpts = new ArrayList<>();
    int left = Math.min(WHOLE_TOKENS, room - Tokens.estimate(map));
    for (String path : paths) {
      Sources.Source source =
          Bulk.of(path).isEmpty() || named.contains(path)
              ? sources.read(path)
              : Sources.Source.EMPTY;
      if (!source.lines().isEmpty()
          && (source.bulk().isEmpty() || named.contains(path))
          && !path.equals(StandingContext.IN_REPOSITORY)) {
        excerpts.add(source.whole());
        left -= excerpts.getLast().tokens();
      }
      if (left < 0) {
        return Optional.empty();
      }
    }
    if (excerpts.isEmpty() && change == null) {
      throw new InputException(brief.folder() + " holds no file that the panel may read.");
    }
    return Optional.of(
        codebase(
            Codebase.Reach.WHOLE,
            paths.size(),
            map,
            DecisionRecords.listed(DecisionRecords.among(paths), List.of(), sources, room / 20),
            excerpts,
            0,
            0));
  }

  Codebase mapped(WordIndex index) {
    index.prefer(ReadingOrder.of(brief.question()));
    List<String> known = index.knownPaths();
    if (known.size() <= WALKED_FILES) {
      var _ = index.update(tree, deadline);
      known = tree.files().stream().map(Tree.Entry::path).sorted().toList();
    }
    index.follow(tree);

    List<String> records = DecisionRecords.among(known);
    Set<Integer> terms = new Terms().ofQuestion(brief.question() + "\n" + changedNames());
    Ranking ranking =
        index
            .search(searcher -> Ranking.of(searcher, terms, Set.of(), "", 40))
            .orElse(Ranking.NONE);
    List<String> changed =
        change == null ? List.of() : change.files().stream().map(Change.Part::path).toList();
    List<String> relevant = ranking.paths().stream().filter(records::contains).toList();

    int forMatches = Math.min(MATCH_TOKENS, room / 3);
    Passages passages = new Passages(sources, ranking);
    List<String> named = named(brief.question(), known);
    List<Excerpt> excerpts =
        new ArrayList<>(passages.of(named, 3 * PASSAGE_LINES, forMatches * 2 / 3));
    Set<String> taken = new HashSet<>(changed);
    taken.addAll(named);
    taken.add(StandingContext.IN_REPOSITORY);
    excerpts.addAll(
        passages.of(
            relevant.stream().limit(2).filter(taken::add).toList(),
            PASSAGE_LINES,
            forMatches - tokens(excerpts)));
    excerpts.addAll(
        passages.bestOf(
            ranking.paths().stream().filter(taken::add).toList(),
            PASSAGE_LINES,
            forMatches - tokens(excerpts),
            // A caller may share only one name with a change.
            change == null ? WEAKEST_MATCH : 0));

    List<String> focus =
        Stream.concat(changed.stream(), excerpts.stream().map(Excerpt::file)).toList();
    String map = new FileMap(tree, known, focus).of(Tree.Entry.TOP, Math.min(MAP_TOKENS, room / 6));
    // What is looked up must fit beside all that.
    int forLooking = room * 2 / 5;
    int turns = Math.clamp(forLooking / 2000, 1, TURNS);
    return codebase(
        Codebase.Reach.MAP,
        known.size(),
        map,
        DecisionRecords.listed(records, relevant, sources, room / 20),
        excerpts,
        turns,
        Math.min(TURN_TOKENS, forLooking / turns));
  }

  private static int tokens(List<Excerpt> excerpts) {
    return excerpts.stream().mapToInt(Excerpt::tokens).sum();
  }

  /** The names in and just above the changed lines, which are what callers share with them. */
  private String changedNames() {
    return change == null
        ? ""
        : change.files().stream()
            .flatMap(file -> file.hunks().stream())
            .flatMap(hunk -> hunk.lines().stream())
            .flatMap(line -> Terms.identifiers(line).keySet().stream())
            .filter(name -> name.matches(".+(?:_|\\p{Lu}\\p{Ll}).*"))
            .distinct()
            .limit(400)
            .collect(joining(" "));
  }

  private Codebase codebase(
      Codebase.Reach reach,
      int files,
      String map,
      List<String> records,
      List<Excerpt> excerpts,
      int turns,
      int tokensPerTurn) {
    return new Codebase(
        Words.line(Objects.toString(tree.root().getFileName(), "root")),
        tree.root().toString(),
        commit,
        reach,
        files,
        map,
        records,
        excerpts,
        change,
        turns,
        tokensPerTurn);
  }
}
