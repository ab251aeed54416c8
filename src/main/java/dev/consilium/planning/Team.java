package dev.consilium.planning;

import dev.consilium.models.Connection;
import dev.consilium.models.Tiers;
import dev.consilium.settings.Setting;
import dev.consilium.settings.Settings;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Decides which connections make a team, and whose models each seat gets. */
record Team(ModelAccess models) {
  /**
   * One turn of the deal. {@code maker} is one maker's models at a gateway; null for a connection's
   * usual ones.
   */
  record Place(Connection connection, @Nullable Tiers maker) {}

  /**
   * Those of the settings. A newer kind joins the established providers only if the user lists it.
   */
  List<Connection> usual() {
    Settings settings = models.settings();
    List<Connection> ready = models.ready();
    List<Connection> established =
        ready.stream()
            .filter(
                each ->
                    each.isEstablished(settings) && settings.find(each.keySetting()).isPresent())
            .toList();
    return settings
        .find(Setting.TEAM)
        .map(this::named)
        .orElseGet(
            () ->
                established.isEmpty()
                    ? ready.stream().filter(each -> !each.isEstablished(settings)).toList()
                    : established);
  }

  List<Connection> named(String list) {
    return Arrays.stream(StringUtils.split(list, ", "))
        .map(models.connections()::named)
        .distinct()
        .toList();
  }

  /** Every connection has a turn before a gateway has its second, and a maker has only one. */
  List<Place> places(List<Connection> members) {
    Set<String> makers =
        members.stream().map(Connection::id).collect(Collectors.toCollection(HashSet::new));
    List<List<Place>> each =
        members.stream().map(member -> placesAt(member, members.size() == 1, makers)).toList();
    return IntStream.range(0, each.stream().mapToInt(List::size).max().orElse(0))
        .boxed()
        .flatMap(
            turn ->
                each.stream()
                    .filter(places -> turn < places.size())
                    .map(places -> places.get(turn)))
        .toList();
  }

  private List<Place> placesAt(Connection member, boolean alone, Set<String> taken) {
    boolean keepsToItsOwn =
        member.isEmbedded()
            || (!alone
                && (member.vendor() || models.settings().find(member.modelSetting()).isPresent()));
    List<Place> places =
        keepsToItsOwn
            ? List.of()
            : models.hosted().byMaker(member).entrySet().stream()
                .filter(maker -> alone || taken.add(maker.getKey()))
                .map(maker -> new Place(member, maker.getValue()))
                .toList();
    return places.isEmpty() ? List.of(new Place(member, null)) : places;
  }
}
