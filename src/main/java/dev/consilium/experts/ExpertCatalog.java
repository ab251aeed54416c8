package dev.consilium.experts;

import static java.util.Comparator.comparingInt;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.support.Fix;
import dev.consilium.support.InputException;
import dev.consilium.support.Resources;
import dev.consilium.support.Words;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** The experts and named sets on offer, found by forgiving names. */
public final class ExpertCatalog {
  public static final String DEFAULT_SET = "default";

  private final Map<String, Expert> experts = new LinkedHashMap<>();
  private final Map<String, List<Expert>> sets = new LinkedHashMap<>();

  private final List<String> problems = new ArrayList<>();

  private static final ExpertCatalog BUILT_IN = fromResources();

  private ExpertCatalog() {}

  public static ExpertCatalog builtIn() {
    return BUILT_IN;
  }

  private static ExpertCatalog fromResources() {
    ExpertCatalog catalog = new ExpertCatalog();
    JsonNode index = ExpertFile.yaml(Resources.text(ExpertCatalog.class, "index.yaml"));
    for (String id : ExpertFile.words(index.path("experts"))) {
      catalog.add(ExpertFile.parse(id, Resources.text(ExpertCatalog.class, id + ".md")));
    }
    index.path("sets").forEachEntry(catalog::addSet);
    return catalog;
  }

  /** A copy to which the user's own files can be added. */
  ExpertCatalog copy() {
    ExpertCatalog copy = new ExpertCatalog();
    copy.experts.putAll(experts);
    copy.sets.putAll(sets);
    return copy;
  }

  /** Takes the place, in the sets too, of any expert with the same id. */
  void add(Expert expert) {
    experts.put(expert.id(), expert);
    sets.replaceAll(
        (_, members) ->
            members.stream().map(m -> m.id().equals(expert.id()) ? expert : m).toList());
  }

  void report(String file, String problem) {
    problems.add(
        "%s was skipped: %s".formatted(file, problem.endsWith(".") ? problem : problem + "."));
  }

  void warn(String sentence) {
    problems.add(sentence);
  }

  /** A sentence for each of the user's files that could not be used, or may have been misread. */
  public List<String> problems() {
    return List.copyOf(problems);
  }

  void addSet(String name, JsonNode members) {
    sets.put(normalise(name), select(String.join(",", ExpertFile.words(members))));
  }

  public List<Expert> experts() {
    return List.copyOf(experts.values());
  }

  public Map<String, List<Expert>> sets() {
    return Collections.unmodifiableMap(sets);
  }

  /**
   * The experts that {@code selection} names: a set, or experts and sets separated by commas.
   * Alone, a name such as {@code performance} means the set; in a list it means the expert.
   */
  public List<Expert> select(String selection) {
    List<String> names = Arrays.stream(selection.split(",")).filter(n -> !n.isBlank()).toList();
    Set<Expert> chosen = new LinkedHashSet<>();
    for (String name : names) {
      List<Expert> set = sets.get(normalise(name));
      if (set != null && (names.size() == 1 || find(name).isEmpty())) {
        chosen.addAll(set);
      } else {
        chosen.add(expert(name));
      }
    }
    return List.copyOf(chosen);
  }

  public Optional<Expert> find(String name) {
    return find(name, experts());
  }

  public static Optional<Expert> find(String name, List<Expert> among) {
    String wanted = normalise(name);
    return Stream.concat(
            among.stream().filter(e -> e.id().equals(wanted)),
            among.stream().filter(e -> aliases(e).contains(wanted)))
        .findFirst();
  }

  private Expert expert(String name) {
    return find(name).orElseThrow(() -> unknown(name));
  }

  private InputException unknown(String name) {
    String wanted = normalise(StringUtils.left(name, 80));
    for (String problem : problems) {
      if (normalise(problem).startsWith(wanted + "_md_")) {
        return new InputException(problem);
      }
    }
    Map<String, String> candidates = new LinkedHashMap<>();
    experts.values().forEach(e -> aliases(e).forEach(alias -> candidates.put(alias, e.id())));
    sets.keySet().forEach(set -> candidates.putIfAbsent(set, set));
    ToIntFunction<String> distance = c -> LevenshteinDistance.getDefaultInstance().apply(wanted, c);
    String advice =
        candidates.keySet().stream()
            .min(comparingInt(distance))
            .filter(closest -> distance.applyAsInt(closest) <= Math.max(2, wanted.length() / 3))
            .map(closest -> ": use " + candidates.get(closest) + " if you meant that")
            .orElse("");
    return new InputException(
        "There is no expert or set \"%s\"%s.".formatted(Words.excerpt(name, 60), advice),
        Fix.LIST_EXPERTS);
  }

  private static List<String> aliases(Expert expert) {
    String label = normalise(expert.label());
    return List.of(
        expert.id(),
        expert.id().replaceFirst("_expert$", ""),
        normalise(expert.title()),
        label,
        label + "_expert");
  }

  /** A name as an id: lower case, in any script, with underscores between its words. */
  public static String normalise(String name) {
    return StringUtils.strip(
        Normalizer.normalize(name, Normalizer.Form.NFC)
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^\\p{L}\\p{M}\\p{N}]+", "_"),
        "_");
  }

  /** A panel for this problem; none, if its words give no hint. */
  public List<Expert> suggest(String problem) {
    return new ExpertMatcher(experts()).suggest(problem).stream().map(this::expert).toList();
  }

  /** A set's name as words, such as "Full stack". Read back, it names the same set. */
  public static String titleOfSet(String name) {
    return StringUtils.capitalize(name.replace('_', ' ')).replaceFirst("^Ai\\b", "AI");
  }
}
