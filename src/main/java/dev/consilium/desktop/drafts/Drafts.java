package dev.consilium.desktop.drafts;

import dev.consilium.Consilium;
import dev.consilium.Hold;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Everything that was typed or attached in one window and not yet used. Views only show it, so
 * closing one loses nothing. For the UI thread.
 */
public final class Drafts {
  /** In place of a session's id: the page for a new consultation. */
  public static final String NEW = "";

  private static final String OF_SESSION = "session/";

  private final Map<String, Draft> drafts = new HashMap<>();
  private final SequencedMap<String, Map<String, String>> forms = new LinkedHashMap<>();
  private final Map<String, String> keys = new HashMap<>();
  private final List<Runnable> watchers = new ArrayList<>();
  private final DraftSaver saver;

  /** Starts from what closed windows left. {@code onUnsaved} is called on any thread. */
  public Drafts(Consilium consilium, Runnable onUnsaved) {
    DraftFiles files = new DraftFiles(consilium);
    Saved left = files.takeOver();
    drafts.putAll(left.drafts());
    forms.putAll(left.forms());
    saver = new DraftSaver(files, onUnsaved);
  }

  public Draft of(String session) {
    return drafts.getOrDefault(session, Draft.EMPTY);
  }

  /** {@code holds} have what the change attaches, and are closed when that is safe. */
  public void change(String session, UnaryOperator<Draft> change, Hold... holds) {
    Draft before = of(session);
    Draft after = change.apply(before);
    if (!after.equals(before) || holds.length > 0) {
      drafts.compute(session, (_, _) -> after.equals(Draft.EMPTY) ? null : after);
      save(holds);
      List.copyOf(watchers).forEach(Runnable::run);
    }
  }

  public void moveText(String from, String to) {
    String text = of(from).text();
    change(from, draft -> draft.withText(""));
    change(to, draft -> draft.withText(draft.text() + text));
  }

  /** Hears of each change to any session's draft, until the result is run. */
  public Runnable watch(Runnable watcher) {
    watchers.add(watcher);
    return () -> watchers.remove(watcher);
  }

  /** The name of a form that belongs to a session, and goes with it. */
  public static String formOf(String session, String name) {
    return OF_SESSION + session + "/" + name;
  }

  /** What was typed into a form, by field. */
  public Map<String, String> form(String form) {
    return forms.getOrDefault(form, Map.of());
  }

  public void changeForm(String form, Consumer<Map<String, String>> change) {
    Map<String, String> fields = new HashMap<>(form(form));
    change.accept(fields);
    forms.remove(form);
    if (!fields.isEmpty()) {
      forms.put(form, Map.copyOf(fields));
    }
    save();
  }

  public Optional<String> latestForm(String prefix) {
    return forms.reversed().keySet().stream().filter(form -> form.startsWith(prefix)).findFirst();
  }

  /** API keys that were typed and not saved, by field. They are never written. */
  public Map<String, String> keys() {
    return keys;
  }

  /** Drops what belongs to a session that the user deleted here. */
  public void forget(String session) {
    formsOf(session).forEach(form -> changeForm(form, Map::clear));
    change(session, _ -> Draft.EMPTY);
  }

  /**
   * Moves what belongs to sessions that have gone to the page for a new consultation, since whoever
   * deleted them may not have known of it. False if there was nothing.
   */
  public boolean rescue(Predicate<String> exists) {
    List<String> gone =
        Stream.concat(
                drafts.keySet().stream(),
                forms.keySet().stream()
                    .filter(form -> form.startsWith(OF_SESSION))
                    .map(form -> StringUtils.substringBetween(form, "/")))
            .distinct()
            .filter(session -> !session.equals(NEW) && !exists.test(session))
            .toList();
    Draft before = of(NEW);
    for (String session : gone) {
      Draft draft = of(session);
      String text =
          formsOf(session).stream()
              .flatMap(form -> form(form).values().stream())
              .reduce(draft.text(), Draft::join);
      change(NEW, fresh -> fresh.and(draft.alone().withText(text)));
      forget(session);
    }
    return !of(NEW).equals(before);
  }

  private List<String> formsOf(String session) {
    return forms.keySet().stream().filter(form -> form.startsWith(formOf(session, ""))).toList();
  }

  private void save(Hold... holds) {
    saver.saveSoon(new Saved(drafts, forms), List.of(holds));
  }

  /** Waits until everything is written. */
  public void close() {
    saver.close();
  }
}
