package dev.consilium.cli;

import dev.consilium.Consilium;
import dev.consilium.Setup;
import dev.consilium.models.Checkup;
import dev.consilium.models.Connection;
import dev.consilium.settings.Setting;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code consult --status --check}: a report without secrets, fit for a bug report. */
final class CheckReport {
  private CheckReport() {}

  /** Tries the named provider, or else every one that is set up, and returns the exit status. */
  static int print(Invocation invocation, @Nullable String provider) throws InterruptedException {
    Setup setup = invocation.consilium().setup();
    List<Connection> connections =
        provider == null ? setup.ready() : List.of(setup.connections().named(provider));
    if (connections.isEmpty()) {
      throw new InputException(
          "No provider is set up, so there is nothing to check: see consult --status.");
    }
    invocation
        .terminal()
        .print(
            "Consilium %s, Java %s, %s %s"
                .formatted(
                    Consilium.version(),
                    Runtime.version(),
                    System.getProperty("os.name"),
                    System.getProperty("os.arch")));
    boolean passed = true;
    for (Connection connection : connections) {
      Checkup checkup = setup.check(connection, Map.of());
      passed &= checkup.passed();
      String rows =
          Listings.columns(
              checkup.results().stream()
                  .map(
                      result ->
                          List.of(
                              result.passed() ? "ok" : "FAILED", result.subject(), result.detail()))
                  .toList());
      String text =
          "\n%s: %s, %s\n%s"
              .formatted(
                  connection.id(),
                  Words.count(checkup.bill().calls(), "call"),
                  checkup.bill().cost(),
                  rows);
      invocation
          .terminal()
          .print(
              setup
                  .settings()
                  .redact(text)
                  .replace(setup.settings().home().root().toString(), "$" + Setting.HOME));
    }
    return passed ? ExitStatus.ANSWERED : ExitStatus.FAILED;
  }
}
