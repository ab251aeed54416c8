package dev.consilium.models.http;

import static java.util.Comparator.comparingInt;

import dev.consilium.models.Connection;
import dev.consilium.models.Fault;
import dev.consilium.models.ModelFailure;
import dev.consilium.settings.Settings;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds a wrong key or model from a connection's list, before anything is paid for. */
record Preflight(ModelLists lists, Settings settings) {
  private static final int MOST_SUGGESTIONS = 12;

  /**
   * Throws an {@link InputException} only if the server has said that the key or the model is
   * wrong.
   */
  void check(Connection connection, String model) {
    Endpoint endpoint = Endpoint.of(connection, settings);
    requireKey(endpoint);
    if (endpoint.listsModels()) {
      requireListed(endpoint, model, lists.of(connection));
    }
  }

  void requireKey(Endpoint endpoint) {
    if (!endpoint.listsModels()) {
      return;
    }
    try {
      var _ = lists.of(endpoint.connection()).orThrow();
      lists.directory(endpoint).tryKey();
    } catch (ModelFailure e) {
      // A key may be barred from the list alone, and not every gateway has one.
      boolean wrongKey =
          e.fault() == Fault.BAD_KEY
              && !Strings.CI.containsAny(e.getMessage(), "scope", "permission");
      if (wrongKey || endpoint.format().equals("ollama")) {
        throw new InputException(e.getMessage(), e);
      }
    }
  }

  private void requireListed(Endpoint endpoint, String model, ModelLists.Listing listing) {
    List<Listed> all = listing.all();
    boolean isOllama = endpoint.format().equals("ollama");
    // A server of the user's own with one model may not mind what it is called.
    boolean anyName =
        !isOllama
            && (all.isEmpty()
                || (all.size() == 1
                    && (all.getFirst().takesAnyName()
                        || (endpoint.isTakenForOwn() && !all.getFirst().isRunByServer()))));
    if (anyName
        || all.stream()
            .anyMatch(listed -> isOllama ? listed.isCalled(model) : listed.answersTo(model))) {
      return;
    }
    lists.forget(endpoint.connection());
    String advice =
        isOllama
            ? "run ollama pull " + model
            : "choose another with " + endpoint.connection().modelSetting();
    throw new InputException(
        "%s has no model \"%s\": %s.%s"
            .formatted(
                endpoint.title(), Words.excerpt(model, 100), advice, offered(listing, model)));
  }

  /** A sentence that names the models most like {@code wanted}; empty if there are none. */
  static String offered(ModelLists.Listing listing, String wanted) {
    List<String> nearest =
        listing.forChat().stream()
            .filter(listed -> !listed.isRemote())
            .map(Listed::name)
            .sorted(
                comparingInt(
                    name ->
                        LevenshteinDistance.getDefaultInstance()
                            .apply(name, StringUtils.left(wanted, 100))))
            .limit(MOST_SUGGESTIONS)
            .toList();
    return nearest.isEmpty() ? "" : " Available: " + String.join(", ", nearest) + ".";
  }
}
