package dev.consilium.cli;

import static java.util.stream.Collectors.joining;

import dev.consilium.Consilium;
import dev.consilium.Setup;
import dev.consilium.experts.Expert;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.models.Connection;
import dev.consilium.models.ModelFailure;
import dev.consilium.models.ModelRef;
import dev.consilium.settings.Limits;
import dev.consilium.settings.Setting;
import dev.consilium.settings.Spending;
import dev.consilium.support.Controls;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.util.List;
import java.util.stream.IntStream;
import org.jline.utils.AttributedString;

/** The command's plain-text tables. */
final class Listings {
  private Listings() {}

  static String experts(ExpertCatalog catalog) {
    return "Experts\n"
        + columns(catalog.experts().stream().map(e -> List.of(e.id(), e.domain())).toList())
        + "\n\nSets\n"
        + columns(
            catalog.sets().entrySet().stream()
                .map(
                    set ->
                        List.of(
                            set.getKey(),
                            set.getValue().stream().map(Expert::id).collect(joining(", "))))
                .toList());
  }

  static String columns(List<List<String>> rows) {
    int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
    for (List<String> row : rows) {
      for (int i = 0; i < row.size(); i++) {
        widths[i] = Math.max(widths[i], width(row.get(i)));
      }
    }
    return rows.stream()
        .map(
            row ->
                IntStream.range(0, row.size())
                    .mapToObj(i -> "  " + row.get(i) + " ".repeat(widths[i] - width(row.get(i))))
                    .collect(joining())
                    .stripTrailing())
        .collect(joining("\n"));
  }

  /** In a terminal's cells, of which a Chinese character takes two and an accent none. */
  private static int width(String cell) {
    return new AttributedString(Controls.removed(cell)).columnLength();
  }

  static String status(Consilium consilium) {
    Setup setup = consilium.setup();
    Limits limits = Limits.of(setup.settings());
    Spending used = consilium.spending();
    return String.join(
        "\n",
        "Providers",
        columns(
            setup.connections().all().stream()
                .map(connection -> connection(setup, connection))
                .toList()),
        "",
        "Limits",
        columns(
            List.of(
                List.of(
                    "Paid consultations in the last hour",
                    used.lastHour() + " of " + limits.perHour()),
                List.of(
                    "Paid consultations in the last day",
                    used.lastDay() + " of " + limits.perDay()),
                List.of(
                    "Cost in the last day",
                    Words.dollars(used.dollars()) + " of " + Words.dollars(limits.dayCost())),
                List.of("Cost of one run", "at most " + Words.dollars(limits.runCost())))),
        "",
        "Settings: " + setup.settings().home().envFile());
  }

  private static List<String> connection(Setup setup, Connection connection) {
    if (!setup.ready().contains(connection)) {
      return List.of(
          connection.id(),
          "not set up",
          connection.takesKey()
              ? "set " + connection.keySetting().name()
              : "use --provider " + connection.id());
    }
    String state =
        setup.defaultConnection().filter(connection::equals).isPresent() ? "default" : "ready";
    try {
      List<ModelRef> models = setup.defaultModels(connection);
      if (connection.isEmbedded() && !setup.isInstalled(setup.localModel())) {
        state = "not downloaded";
      }
      String chair =
          setup.settings().find(Setting.CHAIR_MODEL).orElse(models.getLast().shortName());
      return List.of(
          connection.id(), state, "experts " + models.getFirst().shortName() + ", chair " + chair);
    } catch (InputException | ModelFailure e) {
      return List.of(connection.id(), "not working", FixText.explain(e));
    }
  }
}
