package dev.consilium.repository;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import dev.consilium.attachments.Excerpt;
import dev.consilium.support.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Answers a search: the lines that have its text, or else the passages that best fit its words.
 *
 * @param deadline until when it waits for the index to catch up
 */
record Search(Sources sources, WordIndex index, Instant deadline) {
  private static final int MOST_FILES = 300;
  private static final int MOST_ALTERNATIVES = 8;

  private static final int FILES_NAMED = 15;
  private static final int ASIDE_TURNS = 10;

  private record Found(Sources.Source source, List<Integer> lines, boolean isAside) {}

  private record Hit(Sources.Source source, int line, int turn) {}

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
    boolean complete = few.isPresent() || index.complete(sources.tree(), deadline);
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
    Map<Boolean, List<Found>> byBulk =
        candidates.stream()
            .flatMap(path -> hits(path, texts).stream())
            .collect(Collectors.groupingBy(each -> each.source().bulk().isPresent()));
    // To search where only generated code has the text is to ask for that.
    List<Found> found =
        byBulk.getOrDefault(
            false, scope.equals(Tree.Entry.TOP) ? List.of() : byBulk.getOrDefault(true, List.of()));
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
    List<Excerpt> nearest = new Passages(sources, ranking).bestOf(ranking.paths(), 14, room, 0);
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
  private Optional<Found> hits(String path, List<String> texts) {
    List<String> lower = texts.stream().map(text -> text.toLowerCase(Locale.ROOT)).toList();
    Predicate<String> hasOne =
        text -> lower.stream().anyMatch(text.toLowerCase(Locale.ROOT)::contains);
    Sources.Source source = sources.read(path, hasOne);
    List<Integer> lines =
        IntStream.rangeClosed(1, source.lines().size())
            .filter(number -> hasOne.test(source.lines().get(number - 1)))
            .boxed()
            .toList();
    return Optional.of(new Found(source, lines, Ranking.isAside(path)))
        .filter(_ -> !lines.isEmpty());
  }

  private static Lookup shown(Request request, List<Found> found, String doubt, int room) {
    int hits = found.stream().mapToInt(each -> each.lines().size()).sum();
    int around = hits * 200 < room ? 6 : hits * 70 < room ? 2 : 0;
    // Each file's first hit, then each one's second, with tests and samples some turns behind.
    List<Hit> inTurn =
        found.stream()
            .flatMap(
                each ->
                    IntStream.range(0, each.lines().size())
                        .mapToObj(
                            turn ->
                                new Hit(
                                    each.source(),
                                    each.lines().get(turn),
                                    turn + (each.isAside() ? ASIDE_TURNS : 0))))
            .sorted(comparingInt(Hit::turn))
            .toList();
    List<Excerpt> excerpts = new ArrayList<>();
    for (int left = room * 5 / 6; excerpts.size() < hits; ) {
      Hit next = inTurn.get(excerpts.size());
      Excerpt part = next.source().part(next.line() - around, next.line() + around);
      left -= part.tokens();
      if (left < 0) {
        break;
      }
      excerpts.add(part);
    }
    List<String> rest =
        inTurn.stream()
            .skip(excerpts.size())
            .filter(
                hit ->
                    excerpts.stream()
                        .noneMatch(
                            part ->
                                part.file().equals(hit.source().path())
                                    && part.holds(hit.line(), hit.line())))
            .collect(
                Collectors.groupingBy(
                    hit -> hit.source().path(),
                    LinkedHashMap::new,
                    Collectors.mapping(hit -> "" + hit.line(), Collectors.toList())))
            .entrySet()
            .stream()
            .map(
                file ->
                    Words.line(file.getKey())
                        + " (line "
                        + Words.excerpt(String.join(", ", file.getValue()), 40)
                        + ")")
            .toList();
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
