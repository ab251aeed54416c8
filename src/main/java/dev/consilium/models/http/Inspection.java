package dev.consilium.models.http;

import static java.util.Objects.requireNonNullElse;

import dev.consilium.models.ModelCatalog;
import dev.consilium.models.ModelRef;
import dev.consilium.models.ModelTraits;
import dev.consilium.models.Price;
import dev.consilium.models.http.Lesson.Kind;
import dev.consilium.settings.Setting;
import dev.consilium.settings.Settings;
import java.util.Optional;

/**
 * What the catalogue, the server and the user say of one model.
 *
 * @param listed empty if the server was not asked, or did not describe it
 */
record Inspection(
    Endpoint endpoint,
    ModelRef model,
    Optional<Listed> listed,
    String remoteHost,
    Optional<Price> usersPrice,
    Optional<Boolean> usersFree,
    Optional<Integer> usersContext) {
  private static final int UNKNOWN_CLOUD_CONTEXT = 128_000;
  private static final int UNKNOWN_SERVER_CONTEXT = 8192;

  static Inspection of(Endpoint endpoint, ModelRef model, ModelLists lists, Settings settings) {
    boolean needsNoList =
        !endpoint.listsModels()
            || (endpoint.connection().vendor() && ModelCatalog.find(model).isPresent());
    ModelDirectory directory = lists.directory(endpoint);
    Optional<Listed> listed =
        needsNoList
            ? Optional.empty()
            : described(lists.of(endpoint.connection()), model.name())
                .map(found -> endpoint.dialect().describe(directory, found));
    return new Inspection(
        endpoint,
        model,
        listed,
        listed.map(Listed::remoteHost).orElseGet(() -> directory.remoteHostByName(model.name())),
        UserPrices.find(settings, model),
        settings.find(endpoint.connection().freeSetting()),
        settings.find(Setting.CONTEXT));
  }

  /** llama.cpp serves its one model under any name. */
  private static Optional<Listed> described(ModelLists.Listing listing, String name) {
    return listing
        .find(name)
        .or(
            () ->
                listing.all().stream()
                    .filter(only -> listing.all().size() == 1 && only.takesAnyName())
                    .findFirst());
  }

  /** Whether asking again might tell more. */
  boolean isGuess() {
    return listed.isEmpty()
        ? ModelCatalog.find(model).isEmpty()
        : listed.get().isRunByServer() || (endpoint.isTakenForOwn() && listed.get().context() == 0);
  }

  /** {@code learned}, and what the server's list has said without being tried. */
  Manners manners(Manners learned) {
    Manners manners =
        listed.filter(Listed::thinks).isPresent() ? learned.with(Kind.THINKS.holds()) : learned;
    manners =
        listed.flatMap(Listed::behind).map(Kind.SERVED_AS::is).map(manners::with).orElse(manners);
    // Ollama's cloud accepts a schema, and ignores it.
    return remoteHost.isEmpty() ? manners : manners.with(Kind.NO_SCHEMA.holds());
  }

  ModelTraits traits(Manners manners) {
    boolean runByServer = listed.filter(Listed::isRunByServer).isPresent();
    Optional<ModelCatalog.Known> known =
        ModelCatalog.find(model)
            .or(
                () ->
                    ModelCatalog.original(manners.latest(Kind.SERVED_AS).orElse(model.name()))
                        .filter(_ -> !runByServer)
                        .flatMap(ModelCatalog::find));
    Optional<Price> stated =
        usersPrice
            .filter(_ -> endpoint.connection().takesKey() || !remoteHost.isEmpty())
            .or(
                () ->
                    listed
                        .flatMap(Listed::price)
                        .filter(price -> price.output() > 0 || !manners.has(Kind.BILLS)))
            .or(() -> ModelCatalog.find(model).map(ModelCatalog.Known::price));
    boolean own =
        remoteHost.isEmpty()
            && !manners.has(Kind.BILLS)
            && (endpoint.isTakenForOwn() || (runByServer && endpoint.isPrivate()));
    boolean free = !manners.has(Kind.BILLS) && usersFree.orElse(own && stated.isEmpty());
    boolean selfHosted =
        known.isEmpty()
            && ((own && (free || runByServer)) || (free && (runByServer || endpoint.isPrivate())));
    Price price =
        free ? Price.FREE : stated.or(() -> known.map(ModelCatalog.Known::price)).orElse(null);
    int window =
        usersContext
            .or(
                () ->
                    listed
                        .map(Listed::context)
                        .filter(tokens -> tokens > 0)
                        .map(
                            tokens ->
                                Math.min(
                                    tokens, known.map(ModelCatalog.Known::context).orElse(tokens))))
            .or(() -> known.map(ModelCatalog.Known::context))
            .orElse(selfHosted ? UNKNOWN_SERVER_CONTEXT : UNKNOWN_CLOUD_CONTEXT);
    int context = manners.bounded(Kind.PER_MINUTE, manners.bounded(Kind.CONTEXT, window));
    boolean readsPdf =
        !manners.has(Kind.NO_PDF)
            && (listed.filter(Listed::readsPdf).isPresent()
                || (endpoint.connection().readsPdf()
                    && (ModelCatalog.find(model).isPresent()
                        || endpoint.isUsual()
                        || !endpoint.connection().hasStandIns())));
    return new ModelTraits(
        context,
        Math.max(1, known.map(ModelCatalog.Known::tokenScale).orElse(1.0)),
        output(manners, selfHosted),
        price,
        requireNonNullElse(price, ModelCatalog.unknown()),
        selfHosted,
        !manners.has(Kind.NO_IMAGES) && listed.map(Listed::seesImages).orElse(true),
        readsPdf,
        endpoint.dialect().limits(context));
  }

  private ModelTraits.Output output(Manners manners, boolean selfHosted) {
    int usual = ModelTraits.Output.USUAL.most();
    int most =
        Math.min(usual, listed.map(Listed::mostOutput).filter(tokens -> tokens > 0).orElse(usual));
    return new ModelTraits.Output(
        manners.bounded(Kind.AFFORDS, manners.bounded(Kind.OUTPUT, most)),
        manners.has(Kind.PER_MINUTE) || (selfHosted && manners.has(Kind.THINKS)),
        manners.has(Kind.OPENS_IN_THOUGHT));
  }
}
