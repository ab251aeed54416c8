package dev.consilium.calls;

import static java.util.Objects.requireNonNullElse;

import dev.consilium.models.ModelRef;
import dev.consilium.models.ModelTraits;
import dev.consilium.models.Usage;
import dev.consilium.settings.Home;
import dev.consilium.settings.Setting;
import dev.consilium.settings.Settings;
import dev.consilium.support.InputException;
import dev.consilium.support.Json;
import dev.consilium.support.SafeFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** What each paid model's earlier calls have shown, kept in the home for later estimates. */
public final class Habits {
  /** About this many of the latest calls decide a habit. */
  private static final int REMEMBERED = 20;

  /**
   * @param extraOutput the mean tokens beyond a reply's usual length, which are mostly reasoning
   * @param inputScale the provider's count of a prompt over ours
   */
  record Habit(int calls, double extraOutput, double inputScale) {
    static final Habit NONE = new Habit(0, 0, 1);

    Habit with(Planned call, Usage usage) {
      int count = Math.min(REMEMBERED, calls + 1);
      double scale = (double) usage.input() / (call.shared() + call.task());
      return new Habit(
          count,
          extraOutput + (usage.output() - call.output() - extraOutput) / count,
          inputScale + (scale - inputScale) / count);
    }
  }

  private final Home home;
  private final String effort;
  private final Map<String, Habit> known = new ConcurrentHashMap<>();

  public Habits(Settings settings) {
    home = settings.home();
    effort =
        settings.find(Setting.EFFORT).map(level -> " " + level.toLowerCase(Locale.ROOT)).orElse("");
    known.putAll(read());
  }

  /** Never below the usual, so that a few short replies do not make the next run look cheap. */
  Habit of(ModelRef model, ModelTraits traits) {
    Habit habit = known.getOrDefault(model + effort, new Habit(0, 0, traits.tokenScale()));
    return new Habit(
        habit.calls(), Math.max(0, habit.extraOutput()), Math.max(1, habit.inputScale()));
  }

  /** Of two processes that write at once, one loses a call's worth, which does no harm. */
  synchronized void learn(Planned call, Usage usage) {
    String key = call.model() + effort;
    Map<String, Habit> all = new TreeMap<>(read());
    all.put(
        key,
        known.compute(key, (_, habit) -> requireNonNullElse(habit, Habit.NONE).with(call, usage)));
    try {
      home.folder("spending");
      SafeFiles.replace(file(), Json.MAPPER.writeValueAsBytes(all));
    } catch (IOException | InputException _) {
      // This consultation has learned it all the same.
    }
  }

  private Path file() {
    return home.root().resolve("spending/habits.json");
  }

  private Map<String, Habit> read() {
    try {
      return Json.MAPPER.readerForMapOf(Habit.class).readValue(file().toFile());
    } catch (IOException _) {
      return Map.of();
    }
  }
}
