package dev.consilium.cli;

import dev.consilium.experts.Expert;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.models.Connections;
import java.util.Iterator;
import java.util.stream.Stream;

/** The values that a shell offers for an option. */
final class Completions {
  private Completions() {}

  static final class Providers implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Connections.KNOWN.ids().iterator();
    }
  }

  static final class Panels implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      ExpertCatalog catalog = ExpertCatalog.builtIn();
      return Stream.concat(
              catalog.sets().keySet().stream(), catalog.experts().stream().map(Expert::id))
          .iterator();
    }
  }
}
