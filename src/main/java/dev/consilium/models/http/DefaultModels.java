package dev.consilium.models.http;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import dev.consilium.models.Connections;
import dev.consilium.models.ModelCatalog;
import dev.consilium.models.Tiers;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Chooses a connection's models where the user has named none. */
record DefaultModels(Endpoint endpoint, ModelLists lists) {
  /** From a longer list of models that we know nothing about, any pick would be a gamble. */
  private static final int MOST_TO_PICK_FROM = 20;

  /** Those that are known to be good, if it has any. */
  Optional<Tiers> ranked() {
    Optional<Tiers> own =
        Optional.ofNullable(endpoint.connection().models()).filter(_ -> !endpoint.isTakenForOwn());
    if (endpoint.isVendor() || !endpoint.listsModels() || endpoint.isTakenForOwn()) {
      return own.filter(_ -> endpoint.deployment().isEmpty());
    }
    List<Listed> listed = listed();
    if (listed.isEmpty()) {
      // Not every gateway lists its models; a real fault shows on the first call.
      return own;
    }
    return own.flatMap(tiers -> among(listed, tiers))
        .or(() -> known(listed).values().stream().findFirst());
  }

  Tiers usual() {
    return ranked().orElseGet(this::picked);
  }

  /** The models of each maker that it serves, by the maker's name. */
  SequencedMap<String, Tiers> byMaker() {
    List<Listed> listed =
        endpoint.isVendor() || !endpoint.listsModels()
            ? List.of()
            : listed().stream()
                .filter(model -> !model.isRunByServer() && !model.isRemote())
                .toList();
    SequencedMap<String, Tiers> makers = known(listed);
    if (listed.size() <= MOST_TO_PICK_FROM) {
      listed.stream()
          .filter(model -> model.name().contains("/"))
          .collect(
              Collectors.groupingBy(
                  model -> StringUtils.substringBefore(model.name(), "/"),
                  LinkedHashMap::new,
                  Collectors.toList()))
          .forEach((maker, models) -> makers.putIfAbsent(maker, byPrice(models)));
    }
    return makers;
  }

  private List<Listed> listed() {
    return lists.of(endpoint.connection()).forChat();
  }

  private static SequencedMap<String, Tiers> known(List<Listed> listed) {
    SequencedMap<String, Tiers> makers = new LinkedHashMap<>();
    Connections.KNOWN
        .vendors()
        .forEach(
            vendor ->
                among(listed, requireNonNull(vendor.models()))
                    .ifPresent(tiers -> makers.put(vendor.id(), tiers)));
    return makers;
  }

  /**
   * {@code wanted} under the server's names. One that it lacks gives way to the next below, or else
   * above.
   */
  private static Optional<Tiers> among(List<Listed> listed, Tiers wanted) {
    List<Optional<String>> found =
        wanted.names().stream()
            .map(
                name ->
                    listed.stream().anyMatch(model -> model.isCalled(name))
                        ? Optional.of(name)
                        : listed.stream()
                            .map(Listed::name)
                            .filter(
                                other ->
                                    ModelCatalog.original(other)
                                        .filter(original -> original.name().equals(name))
                                        .isPresent())
                            .findFirst())
            .toList();
    return found.stream()
        .flatMap(Optional::stream)
        .findFirst()
        .map(
            least -> {
              String chair = found.get(1).orElse(least);
              return new Tiers(least, chair, found.get(2).orElse(chair));
            });
  }

  private Tiers picked() {
    String setting = endpoint.connection().modelSetting().name();
    if (!endpoint.listsModels()) {
      return Tiers.of(
          List.of(
              endpoint
                  .deployment()
                  .orElseThrow(
                      () ->
                          new InputException(
                              endpoint.title()
                                  + " calls a model by the name of its deployment: set "
                                  + setting
                                  + " to that."))));
    }
    List<Listed> all = lists.of(endpoint.connection()).orThrow().forChat();
    List<Listed> own = all.stream().filter(model -> !model.isRemote()).toList();
    if (endpoint.isTakenForOwn() || own.stream().allMatch(Listed::isRunByServer)) {
      // Only its description may show that Ollama's newest model is for embeddings.
      return own.stream()
          .sorted(comparing(Listed::isUnloaded))
          .filter(model -> endpoint.dialect().describe(lists.directory(endpoint), model).canChat())
          .findFirst()
          .map(model -> Tiers.of(List.of(model.name())))
          .orElseThrow(() -> noneServed(all, setting));
    }
    if (own.size() > MOST_TO_PICK_FROM) {
      throw new InputException(
          "%s offers %s, and none that Consilium knows: set %s to one, such as %s."
              .formatted(
                  endpoint.title(),
                  Words.count(own.size(), "model"),
                  setting,
                  Words.list(own.stream().limit(5).map(Listed::name).toList(), "or")));
    }
    return byPrice(own);
  }

  /** With no prices to rank them by, the first. */
  private static Tiers byPrice(List<Listed> models) {
    List<String> priced =
        models.stream()
            .filter(model -> model.price().filter(price -> price.output() > 0).isPresent())
            .sorted(Comparator.comparingDouble(model -> model.price().orElseThrow().output()))
            .map(Listed::name)
            .toList();
    return Tiers.of(priced.isEmpty() ? List.of(models.getFirst().name()) : priced);
  }

  private InputException noneServed(List<Listed> all, String setting) {
    return new InputException(
        all.stream()
            .filter(Listed::isRemote)
            .findFirst()
            .map(
                remote ->
                    "%s has no chat model of its own, and %s runs at %s: load one, or set %s to send your text there."
                        .formatted(endpoint.title(), remote.name(), remote.remoteHost(), setting))
            .orElse(endpoint.title() + " has no chat model: load one there, then try again."));
  }
}
