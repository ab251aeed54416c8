package dev.consilium.desktop.composer;

import static java.util.Comparator.comparing;

import dev.consilium.desktop.kit.Background;
import dev.consilium.desktop.kit.Latest;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.apache.commons.lang3.Strings;

/** The names that complete the @-mention at the caret, the best first. */
public final class MentionsViewModel {
  private static final Pattern TYPED = Pattern.compile("(?<!\\S)@[\\p{L}\\p{N}_-]*\\z");

  private final Supplier<List<String>> source;
  private final Background background;
  private final Latest<List<String>> loading = new Latest<>();
  private final ObjectProperty<List<String>> names = new SimpleObjectProperty<>(List.of());
  private final StringProperty typed = new SimpleStringProperty("");
  private final BooleanProperty enabled = new SimpleBooleanProperty(true);
  private final ObservableValue<List<String>> offers =
      Bindings.createObjectBinding(this::matches, names, typed, enabled);

  /** {@code source} is asked off the UI thread: now, and whenever a mention is begun. */
  public MentionsViewModel(Supplier<List<String>> source, Background background) {
    this.source = source;
    this.background = background;
    load();
  }

  private void load() {
    loading.fetch(source::get, names::set, background.notices());
  }

  /** Call with the end of the text before the caret, whenever the caret moves. */
  public void caretAfter(String text) {
    Matcher mention = TYPED.matcher(text);
    String start = mention.find() ? mention.group() : "";
    if (typed.get().isEmpty() && !start.isEmpty()) {
      load();
    }
    typed.set(start);
  }

  private List<String> matches() {
    String start = typed.get();
    if (start.isEmpty() || !enabled.get()) {
      return List.of();
    }
    return names.get().stream()
        .filter(name -> Strings.CI.contains(name, start.substring(1)))
        .sorted(comparing(name -> !Strings.CI.startsWith(name, start)))
        .toList();
  }

  /** What an offer would replace. */
  public String typed() {
    return typed.get();
  }

  public ObservableValue<List<String>> offers() {
    return offers;
  }

  BooleanProperty enabled() {
    return enabled;
  }
}
