package dev.consilium.experts;

import static java.util.Comparator.comparingInt;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.support.InputException;
import dev.consilium.support.Resources;
import dev.consilium.support.Words;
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
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** The experts and named sets on offer, found by forgiving names. */
public final class ExpertCatalog {
  public static final String DEFAULT_SET = "default";

  private final Map<String, Expert> experts = new LinkedHashMap<>();
  private final Map<String, List<Expert>> sets = new LinkedHashMap<>();

  private ExpertCatalog() {}

  public static ExpertCatalog builtIn() {
    ExpertCatalog catalog = new ExpertCatalog();
    JsonNode index = ExpertFile.yaml(Resources.text(ExpertCatalog.class, "index.yaml"));
    for (String id : ExpertFile.words(index.path("experts"))) {
      catalog.experts.put(
          id, ExpertFile.parse(id, Resources.text(ExpertCatalog.class, id + ".md")));
    }
    index.path("sets").forEachEntry(catalog::addSet);
    return catalog;
  }

  private void addSet(String name, JsonNode members) {
    sets.put(name, ExpertFile.words(members).stream().map(this::expert).distinct().toList());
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
    String wanted = normalise(name);
    return Optional.ofNullable(experts.get(wanted))
        .or(() -> experts.values().stream().filter(e -> aliases(e).contains(wanted)).findFirst());
  }

  private Expert expert(String name) {
    return find(name).orElseThrow(() -> unknown(name));
  }

  private InputException unknown(String name) {
    String wanted = normalise(StringUtils.left(name, 80));
    Map<String, String> candidates = new LinkedHashMap<>();
    experts.values().forEach(e -> aliases(e).forEach(alias -> candidates.put(alias, e.id())));
    sets.keySet().forEach(set -> candidates.putIfAbsent(set, set));
    ToIntFunction<String> distance = c -> LevenshteinDistance.getDefaultInstance().apply(wanted, c);
    String advice =
        candidates.keySet().stream()
            .min(comparingInt(distance))
            .filter(closest -> distance.applyAsInt(closest) <= Math.max(2, wanted.length() / 3))
            .map(closest -> "use " + candidates.get(closest) + " if you meant that, or run")
            .orElse("run");
    return new InputException(
        "There is no expert or set \"%s\": %s consult --list-experts to see them all."
            .formatted(Words.excerpt(name, 60), advice));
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

  static String normalise(String name) {
    return name.strip().toLowerCase(Locale.ROOT).replaceAll("[\\s_-]+", "_");
  }
}
