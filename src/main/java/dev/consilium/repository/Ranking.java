package dev.consilium.repository;

import static java.util.Comparator.comparing;

import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.TermQuery;

/**
 * The files that best fit some terms, best first.
 *
 * @param scores by path
 * @param weights how rare, and so how telling, each term is
 */
record Ranking(List<String> paths, Map<String, Float> scores, Map<Integer, Double> weights) {
  static final Ranking NONE = new Ranking(List.of(), Map.of(), Map.of());

  private static final int MOST_TERMS = 120;
  private static final Pattern ASIDE =
      Pattern.compile(
          "(?i)(?:^|[/_.-])(?:tests?|specs?|__tests__|testdata|fixtures?|mocks?|examples?|samples?|benchmarks?|changelog|changes|news|history\\.(?:md|rst)|release[_-]?notes)(?:$|[/_.-])|(?-i:[a-z]Tests?\\.\\w+$)");
  private static final Pattern DATA =
      Pattern.compile(
          "(?i)(?:^|/)(?:locales?|i18n|l10n|translations?)/.*\\.(?:json|ya?ml|toml|properties|xml)$|_[a-z]{2}\\.properties$|\\.(?:pot?|xliff?|svg|csv|snap)$");

  private static final Pattern LICENCE_FILE =
      Pattern.compile(
          "(?:^|/)(?:(?:LICEN[CS]ES?|COPYING|NOTICE|AUTHORS|CREDITS)(?:$|[-_./])|(?i:licen[cs]es?(?:/.*)?\\.(?:md|txt)$))");
  private static final Set<Integer> LEGAL_TERMS = new Terms().ofText("licence license copyright");

  /** Tests, samples, translations and release notes repeat the words of the code that decides. */
  static boolean isAside(String path) {
    return worth(path) < 1;
  }

  private static float worth(String path) {
    return DATA.matcher(path).find() ? 0.3f : ASIDE.matcher(path).find() ? 0.6f : 1;
  }

  /** Each file has every {@code required} term, and a path that starts with {@code prefix}. */
  static Ranking of(
      IndexSearcher searcher, Set<Integer> terms, Set<Integer> required, String prefix, int most)
      throws IOException {
    Map<Integer, Double> weights = new HashMap<>();
    for (int term : terms) {
      int files = searcher.getIndexReader().docFreq(term(IndexUpdate.WORDS, term));
      if (files > 0) {
        weights.put(term, Math.log(1 + (double) searcher.getIndexReader().maxDoc() / files));
      }
    }
    BooleanQuery.Builder query = new BooleanQuery.Builder().setMinimumNumberShouldMatch(1);
    weights.keySet().stream()
        .sorted(comparing(weights::get).reversed())
        .limit(MOST_TERMS)
        .forEach(
            term -> {
              query.add(new TermQuery(term(IndexUpdate.WORDS, term)), BooleanClause.Occur.SHOULD);
              query.add(new TermQuery(term(IndexUpdate.NAME, term)), BooleanClause.Occur.SHOULD);
            });
    required.stream()
        .limit(MOST_TERMS)
        .forEach(
            term ->
                query.add(
                    new TermQuery(term(IndexUpdate.WORDS, term)), BooleanClause.Occur.FILTER));
    if (!prefix.isEmpty()) {
      query.add(new PrefixQuery(new Term(IndexUpdate.PATH, prefix)), BooleanClause.Occur.FILTER);
    }
    Map<String, Float> scores = new LinkedHashMap<>();
    StoredFields stored = searcher.storedFields();
    for (ScoreDoc hit : searcher.search(query.build(), 3 * most).scoreDocs) {
      String path = stored.document(hit.doc).get(IndexUpdate.PATH);
      // A licence has most everyday words, and says nothing about the code.
      if (!required.isEmpty() || isLegal(terms) || !LICENCE_FILE.matcher(path).find()) {
        scores.put(path, hit.score * worth(path));
      }
    }
    return new Ranking(
        scores.keySet().stream().sorted(comparing(scores::get).reversed()).limit(most).toList(),
        scores,
        weights);
  }

  /** Whether licences are what is asked about. */
  static boolean isLegal(Set<Integer> terms) {
    return !Collections.disjoint(terms, LEGAL_TERMS);
  }

  private static Term term(String field, int term) {
    return new Term(field, TermStream.bytes(term));
  }
}
