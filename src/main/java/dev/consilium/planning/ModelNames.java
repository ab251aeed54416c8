package dev.consilium.planning;

import dev.consilium.models.Connection;
import dev.consilium.models.ModelCatalog;
import dev.consilium.models.ModelFailure;
import dev.consilium.models.ModelRef;
import java.util.List;
import java.util.Optional;

/** Works out which connection a model's name means. */
record ModelNames(ModelAccess models) {
  /**
   * {@code dealt} is where the seat would otherwise be; {@code members} are all that the run uses.
   */
  ModelRef resolve(String name, Connection dealt, List<Connection> members) {
    Optional<ModelRef> qualified =
        models
            .connections()
            .qualified(name)
            .filter(model -> isMeant(models.connections().of(model)));
    if (qualified.isEmpty()) {
      return homeOf(name, dealt, members).model(name);
    }
    boolean another = !qualified.get().connection().equals(dealt.id());
    return !dealt.isEmbedded()
            && models.hosted().claims(dealt, name)
            && (another || isListed(dealt, name))
        ? dealt.model(name)
        : qualified.get();
  }

  private boolean isListed(Connection connection, String name) {
    try {
      return models.hosted().available(connection).contains(name);
    } catch (ModelFailure _) {
      return false;
    }
  }

  /**
   * At a gateway, {@code deepseek/…} was a plain name before there was a connection of that name.
   */
  private boolean isMeant(Connection connection) {
    return connection.established() || connection.isSetUp(models.settings());
  }

  /** A bare name such as {@code claude-opus-5-6} belongs to the vendor that has it. */
  private Connection homeOf(String name, Connection dealt, List<Connection> members) {
    if (!dealt.isEmbedded() && models.hosted().claims(dealt, name)) {
      return dealt;
    }
    // Ollama, or a server that stands in for a vendor, may offer a model of any name.
    boolean onVendor =
        dealt.vendor()
            && models
                .hosted()
                .ranked(dealt)
                .filter(tiers -> ModelCatalog.find(dealt.model(tiers.expert())).isPresent())
                .isPresent();
    return (onVendor ? models.connections().vendors() : members)
        .stream()
            .filter(connection -> ModelCatalog.find(connection.model(name)).isPresent())
            .findFirst()
            .orElse(dealt);
  }
}
