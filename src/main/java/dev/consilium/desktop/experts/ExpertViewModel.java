package dev.consilium.desktop.experts;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.experts.Expert;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.experts.ExpertLibrary;
import dev.consilium.store.Deletion;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Function;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.apache.commons.lang3.StringUtils;

/** One expert's file as a form. An expert with an empty id has not been saved yet. */
final class ExpertViewModel extends EditorViewModel {
  private static final String TITLE = "expertTitle";
  private static final String LABEL = "expertLabel";
  private static final String TAGS = "expertTags";
  private static final String MODEL = "expertModel";
  private static final String BRIEF = "brief";

  final StringProperty title;
  final StringProperty label;
  final StringProperty tags;
  final StringProperty model;
  final StringProperty brief;

  private final Expert expert;
  private final boolean isOwn;

  ExpertViewModel(Edited edited, Expert expert, boolean isOwn, Drafts drafts) {
    super(edited, drafts);
    this.expert = expert;
    this.isOwn = isOwn;
    title = line(TITLE, expert.title());
    label = line(LABEL, expert.label());
    tags = line(TAGS, String.join(", ", expert.tags()));
    model = line(MODEL, requireNonNullElse(expert.model(), ""));
    brief = new SimpleStringProperty(expert.brief());
    unsaved.keepText(BRIEF, brief);
  }

  private StringProperty line(String name, String saved) {
    StringProperty line = new SimpleStringProperty(saved);
    unsaved.keepLine(name, line);
    return line;
  }

  @Override
  boolean isSaved() {
    return !expert.id().isEmpty();
  }

  @Override
  boolean isOwn() {
    return isOwn;
  }

  @Override
  boolean isBuiltIn() {
    return ExpertCatalog.builtIn().find(expert.id()).isPresent();
  }

  @Override
  Function<ExpertLibrary, Edited> saving() {
    Expert typed = typed();
    return library -> {
      Expert saved = isSaved() ? typed : firstSaved(typed, library.freshId(typed.title()));
      library.save(saved);
      return new Edited(Edited.Kind.EXPERT, saved.id());
    };
  }

  private Expert typed() {
    return new Expert(
        expert.id(),
        title.get().strip(),
        StringUtils.defaultIfBlank(label.get(), title.get()).strip(),
        expert.domain(),
        Arrays.stream(tags.get().split(","))
            .map(String::strip)
            .filter(tag -> !tag.isEmpty())
            .toList(),
        expert.icon(),
        expert.colour(),
        StringUtils.trimToNull(model.get()),
        brief.get());
  }

  /** Fills in what the form does not ask for. */
  private static Expert firstSaved(Expert typed, String id) {
    return new Expert(
        id,
        typed.title(),
        typed.label(),
        typed.tags().stream().limit(4).collect(joining(", ")),
        typed.tags(),
        typed.icon(),
        Math.floorMod(id.hashCode(), Expert.COLOURS),
        typed.model(),
        typed.brief());
  }

  @Override
  Copy copy() {
    return new Copy(
        new Edited(Edited.Kind.EXPERT_COPY, expert.id()),
        Map.of(
            TITLE,
            Messages.get("editor.copy", title.get()),
            TAGS,
            tags.get(),
            MODEL,
            model.get(),
            BRIEF,
            brief.get()));
  }

  @Override
  Deletion deletion() {
    return new Deletion(
        expert.label(), library -> library.delete(expert), library -> library.save(expert));
  }
}
