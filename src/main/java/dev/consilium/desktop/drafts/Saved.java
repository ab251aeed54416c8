package dev.consilium.desktop.drafts;

import static java.util.Objects.requireNonNullElse;

import dev.consilium.attachments.Attachment;
import dev.consilium.guard.Guard;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * All that one window has unsent. Immutable.
 *
 * @param drafts by session id; the empty id is the page for a new consultation
 * @param forms what was typed into each field of each form, the latest form last
 */
record Saved(Map<String, Draft> drafts, Map<String, Map<String, String>> forms) {
  static final Saved NOTHING = new Saved(Map.of(), Map.of());

  Saved {
    drafts = Map.copyOf(requireNonNullElse(drafts, Map.of()));
    forms = new LinkedHashMap<>(requireNonNullElse(forms, Map.of()));
  }

  List<Attachment> attachments() {
    return drafts.values().stream().flatMap(draft -> draft.attachments().stream()).toList();
  }

  /** Where both have text for one place, both texts are kept. */
  Saved and(Saved other) {
    Map<String, Draft> allDrafts = new HashMap<>(drafts);
    other.drafts.forEach((session, draft) -> allDrafts.merge(session, draft, Draft::and));
    Map<String, Map<String, String>> allForms = new LinkedHashMap<>(forms);
    other.forms.forEach(
        (form, fields) -> {
          Map<String, String> both = new HashMap<>(forms.getOrDefault(form, Map.of()));
          fields.forEach((name, text) -> both.merge(name, text, Draft::join));
          allForms.put(form, both);
        });
    return new Saved(allDrafts, allForms);
  }

  Saved masked(Guard guard) {
    Map<String, Draft> safeDrafts = new HashMap<>(drafts);
    safeDrafts.replaceAll(
        (_, draft) ->
            draft
                .withText(guard.mask(draft.text()))
                .withOptions(draft.options().stream().map(guard::mask).toList()));
    Map<String, Map<String, String>> safeForms = new LinkedHashMap<>(forms);
    safeForms.replaceAll(
        (_, fields) -> {
          Map<String, String> safe = new HashMap<>(fields);
          safe.replaceAll((_, text) -> guard.mask(text));
          return safe;
        });
    return new Saved(safeDrafts, safeForms);
  }
}
