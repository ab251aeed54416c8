package dev.consilium.calls;

import dev.consilium.attachments.Attachment;
import dev.consilium.attachments.Attachments;
import dev.consilium.attachments.Citation;
import dev.consilium.attachments.CitationChecker;
import dev.consilium.attachments.Excerpt;
import dev.consilium.attachments.Packing;
import dev.consilium.models.ModelRef;
import dev.consilium.models.ModelSource;
import dev.consilium.models.ModelTraits;
import dev.consilium.models.Prompt;
import dev.consilium.repository.Change;
import dev.consilium.repository.Codebase;
import dev.consilium.run.Material;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * What every call of a consultation repeats: context, history, links, the problem, and its
 * repository and attachments.
 */
public final class SharedMaterial {
  private static final Templates TEMPLATES = new Templates(SharedMaterial.class);
  private static final int SYSTEM_TOKENS = 400;

  private final Prompt.Text text;
  private final Prompt.Text unattached;
  private final List<Prompt.Text> repository;
  private final List<Attachment> attachments;
  private final Attachments store;
  private final ModelSource models;
  private final int seats;
  private final CitationChecker citations;
  private final Map<ModelTraits, List<Prompt.Part>> loaded = new ConcurrentHashMap<>();

  public SharedMaterial(
      String problem, Material material, int seats, Attachments store, ModelSource models) {
    text = text(problem, material, !material.attachments().isEmpty());
    unattached = text(problem, material, false);
    repository = material.repository().map(SharedMaterial::text).stream().toList();
    citations = new CitationChecker(material.attachments(), store);
    attachments = material.attachments();
    this.seats = seats;
    this.store = store;
    this.models = models;
  }

  private static Prompt.Text text(String problem, Material material, boolean attached) {
    return new Prompt.Text(
        TEMPLATES.render(
            "shared",
            Map.of(
                "context",
                material.context(),
                "history",
                material.history(),
                "linked",
                material.linked(),
                "problem",
                problem,
                "attached",
                attached)));
  }

  private static Prompt.Text text(Codebase codebase) {
    Optional<Change> change = Optional.ofNullable(codebase.change());
    return new Prompt.Text(
        TEMPLATES.render(
            "repository",
            Map.of(
                "title",
                codebase.title(),
                "map",
                codebase.map(),
                "records",
                codebase.records(),
                "range",
                change.map(Change::title).orElse(""),
                "diff",
                change.map(Change::text).orElse(""),
                "whole",
                codebase.reach() == Codebase.Reach.WHOLE,
                "files",
                Excerpt.quoted(codebase.excerpts(), UnaryOperator.identity()))));
  }

  private int textTokens() {
    return SYSTEM_TOKENS + text.tokens() + repository.stream().mapToInt(Prompt.Text::tokens).sum();
  }

  /** Throws an {@link InputException} if the model cannot take the material and still do a task. */
  public Packing packing(ModelRef model) {
    return store.pack(attachments, model, models.traits(model), roomForAttachments(model));
  }

  private int roomForAttachments(ModelRef model) {
    int limit = models.traits(model).inputLimit();
    int forTask = Math.min(limit * 2 / 5, 4000 + 2500 * seats);
    return limit - forTask - textTokens();
  }

  /** How much more material the model could take. */
  public int spareTokens(ModelRef model) {
    return roomForAttachments(model) - packing(model).tokens();
  }

  /** The citations in a reply, each checked against the attachments and what was {@code read}. */
  public List<Citation> citations(String reply, List<Excerpt> read) {
    return citations.check(reply, read);
  }

  /** With the system prompt. */
  public int tokens(ModelRef model) {
    return textTokens() + packing(model).tokens();
  }

  /** A model that has refused a kind of file has other traits from then on. */
  public List<Prompt.Part> parts(ModelRef model) {
    return loaded.computeIfAbsent(
        models.traits(model),
        _ ->
            Stream.of(repository, List.of(text), packing(model).parts(Templates::quote))
                .<Prompt.Part>flatMap(List::stream)
                .toList());
  }

  public List<Prompt.Part> withoutAttachments() {
    return List.of(unattached);
  }

  public int tokensWithoutAttachments() {
    return SYSTEM_TOKENS + unattached.tokens();
  }
}
