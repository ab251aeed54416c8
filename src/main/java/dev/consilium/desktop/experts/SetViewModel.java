package dev.consilium.desktop.experts;

import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.experts.Expert;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.experts.ExpertLibrary;
import dev.consilium.store.Deletion;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** One set of experts as a form. Saving under a new name makes a copy. */
final class SetViewModel extends EditorViewModel {
  private static final String NAME = "setName";

  /** An expert who is in the set, or could be. */
  record Member(Expert expert, BooleanProperty included) {
    String field() {
      return "member-" + expert.id();
    }
  }

  final StringProperty name;
  final List<Member> members;

  private final String savedName;
  private final List<Expert> savedMembers;
  private final boolean isSaved;

  /** {@code savedName} is empty for a new set. */
  SetViewModel(Edited edited, String savedName, ExpertCatalog catalog, Drafts drafts) {
    super(edited, drafts);
    this.savedName = savedName;
    isSaved = catalog.sets().containsKey(savedName);
    savedMembers = catalog.sets().getOrDefault(savedName, List.of());
    name = new SimpleStringProperty(ExpertCatalog.titleOfSet(savedName));
    members =
        catalog.experts().stream()
            .map(
                expert ->
                    new Member(expert, new SimpleBooleanProperty(savedMembers.contains(expert))))
            .toList();
    unsaved.keepLine(NAME, name);
    members.forEach(member -> unsaved.keep(member.field(), member.included(), Boolean::valueOf));
  }

  private Stream<Member> included() {
    return members.stream().filter(member -> member.included().get());
  }

  @Override
  boolean isSaved() {
    return isSaved;
  }

  @Override
  boolean isOwn() {
    return isSaved && !savedMembers.equals(ExpertCatalog.builtIn().sets().get(savedName));
  }

  @Override
  boolean isBuiltIn() {
    return ExpertCatalog.builtIn().sets().containsKey(savedName);
  }

  @Override
  Function<ExpertLibrary, Edited> saving() {
    String typed = name.get();
    List<Expert> experts = included().map(Member::expert).toList();
    return library -> {
      library.saveSet(typed, experts);
      return new Edited(Edited.Kind.SET, ExpertCatalog.normalise(typed));
    };
  }

  @Override
  Copy copy() {
    Map<String, String> fields =
        new HashMap<>(
            Map.of(NAME, Messages.get("editor.copy", ExpertCatalog.titleOfSet(savedName))));
    included().forEach(member -> fields.put(member.field(), "true"));
    return new Copy(new Edited(Edited.Kind.SET_COPY, savedName), fields);
  }

  @Override
  Deletion deletion() {
    return new Deletion(
        ExpertCatalog.titleOfSet(savedName),
        library -> library.deleteSet(savedName),
        library -> library.saveSet(savedName, savedMembers));
  }
}
