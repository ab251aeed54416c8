package dev.consilium.repository;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import dev.consilium.attachments.Excerpt;
import dev.consilium.support.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Answers a search: the lines that have its text, or else the passages that best fit its words. */
record Search(Sources sources, WordIndex index) {
  private static final int MOST_FILES = 300;
  private static final int MOST_ALTERNATIVES = 8;
  private static final int HITS_IN_FILE = 10;
  private static final int FILES_NAMED = 25;
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private record Found(Sources.Source source, List<Integer> lines) {}

  Lookup of(Request request, Tree.Entry scope, int room) {
    // Models write regular expressions whatever they are told.
    List<String> texts =
        Stream.of(request.query().split("\\\\?\\|", -1))
            .map(text -> text.replaceAll("\\\\b|\\\\(?=\\W)", "").strip())
            .filter(text -> !text.isEmpty())
            .limit(MOST_ALTERNATIVES)
            .toList();
    if (texts.isEmpty()) {
      return Lookup.without(request, "A search needs a query.");
    }
    // A small scope is read through, which finds parts of words too, and what the index leaves out.
    Optional<List<Tree.Entry>> few =
        sources
            .tree()
            .filesIn(
                scope, entry -> scope.bulk().isPresent() || entry.bulk().isEmpty(), MOST_FILES);
    boolean complete = few.isPresent() || index.complete(sources.tree(), PATIENCE);
    Terms terms = new Terms();
    List<String> candidates =
        few.map(files -> files.stream().map(Tree.Entry::path).toList())
            .orElseGet(
                () ->
                    texts.stream()
                        .flatMap(
                            text ->
                                rank(
                                    terms.ofText(text),
                                    terms.required(text),
                                    scope,
                                    MOST_FILES / texts.size())
                                    .paths()
                                    .stream())
                        .distinct()
                        .toList());
    boolean wantsBulk = !scope.isFolder() || scope.bulk().isPresent();
    List<Found> found =
        candidates.stream()
            .flatMap(path -> hits(path, texts, wantsBulk).stream())
            .sorted(comparing(each -> Ranking.isAside(each.source().path())))
            .toList();
    String doubt =
        !complete
            ? " Some files are not indexed yet, so there may be more."
            : few.isEmpty() && candidates.size() >= MOST_FILES / texts.size()
                ? " Only the likeliest files were searched, so there may be more."
                : "";
    if (!found.isEmpty()) {
      return shown(request, found, doubt, room);
    }
    Ranking ranking =
        scope.isFolder()
            ? rank(terms.ofQuestion(request.query()), Set.of(), scope, 5)
            : Ranking.NONE;
    List<Excerpt> nearest = new Passages(sources, ranking).of(ranking.paths(), 14, room);
    return new Lookup(
        request,
        "No line has that text."
            + doubt
            + (nearest.isEmpty() ? "" : " These passages have some of its words."),
        nearest);
  }

  private Ranking rank(Set<Integer> terms, Set<Integer> required, Tree.Entry scope, int most) {
    return index
        .search(searcher -> Ranking.of(searcher, terms, required, scope.prefix(), most))
        .orElse(Ranking.NONE);
  }

  /** In the masked text, so that a search cannot test a guess at a secret. */
  private Optional<Found> hits(String path, List<String> texts, boolean wantsBulk) {
    Sources.Source source = sources.read(path);
    List<String> lower = texts.stream().map(text -> text.toLowerCase(Locale.ROOT)).toList();
    List<Integer> lines =
        IntStream.rangeClosed(1, source.lines().size())
            .filter(
                number ->
                    lower.stream()
                        .anyMatch(
                            source.lines().get(number - 1).toLowerCase(Locale.ROOT)::contains))
            .boxed()
            .toList();
    return Optional.of(new Found(source, lines))
        .filter(_ -> !lines.isEmpty() && (wantsBulk || source.bulk().isEmpty()));
  }

  private static Lookup shown(Request request, List<Found> found, String doubt, int room) {
    int hits = found.stream().mapToInt(each -> each.lines().size()).sum();
    int around = hits * 200 < room ? 6 : hits * 70 < room ? 2 : 0;
    int inFile = Math.max(HITS_IN_FILE, 60 / found.size());
    List<Excerpt> excerpts = new ArrayList<>();
    List<String> rest = new ArrayList<>();
    int left = room * 5 / 6;
    for (Found each : found) {
      int shown = 0;
      for (int line : each.lines().stream().limit(inFile).toList()) {
        Excerpt hit = each.source().part(line - around, line + around);
        if (hit.tokens() > left) {
          break;
        }
        excerpts.add(hit);
        left -= hit.tokens();
        shown++;
      }
      if (shown < each.lines().size()) {
        rest.add(Words.line(each.source().path()) + " (" + (each.lines().size() - shown) + ")");
      }
    }
    String more =
        rest.isEmpty()
            ? ""
            : " Not shown: "
                + rest.stream().limit(FILES_NAMED).collect(joining(", "))
                + (rest.size() > FILES_NAMED ? " and others." : ".");
    return new Lookup(
        request,
        "In "
            + Words.count(hits, "line")
            + " of "
            + Words.count(found.size(), "file")
            + "."
            + doubt
            + more,
        Excerpt.merged(excerpts));
  }
}
