package dev.consilium.desktop.run;

import dev.consilium.desktop.markdown.Piece;
import dev.consilium.models.Activity;
import dev.consilium.panel.Citations;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.steps.Solutions;
import dev.consilium.panel.steps.Steps;
import dev.consilium.report.AnswerText;
import dev.consilium.report.CallText;
import dev.consilium.run.CallKey;
import dev.consilium.support.Markdown;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What a run's answer says, or the text that stands in for it until the reader leaves that. */
final class AnswerViewModel {
  /**
   * @param isProvisional whether the text is the first take or an earlier answer
   * @param waiting says that a newer text is ready, while the reader stays with this one
   */
  record Content(
      Banner banner, List<Piece> pieces, boolean isProvisional, Optional<Banner> waiting) {
    /** Whether it shows what the panel is reading, since there is no first take yet. */
    boolean isResearch() {
      return banner.tone() == Banner.Tone.READING;
    }
  }

  private record Ingredients(
      PanelState run, Map<CallKey, Activity> writing, boolean isProvisional, Folds folds) {}

  private record Take(String text, Citations citations) {}

  private final BooleanProperty provisional;
  private Folds folds = Folds.CLOSED;
  private @Nullable PanelState earlier;
  private String unfinished = "";
  private boolean hadAnswer;
  private Map<Ingredients, Content> latest = Map.of();
  private Map<Take, String> safeTake = Map.of();

  AnswerViewModel(RunSnapshot first) {
    PanelState run = first.run();
    hadAnswer = first.hasAnswer();
    earlier = run.isFinal() ? null : run.lastAnswered().orElse(null);
    provisional = new SimpleBooleanProperty(!hadAnswer);
  }

  ObservableValue<Boolean> provisional() {
    return provisional;
  }

  boolean followsAnAnswer() {
    return earlier != null;
  }

  /** Leaves the provisional text for the answer, if there is one. */
  void readAnswer() {
    provisional.set(!hadAnswer);
  }

  /** Opens or closes a fold, if that is what {@code link} is. */
  void follow(String link) {
    folds = folds.after(link);
  }

  /** An answer never takes the place of a text that is being read. */
  Content update(RunSnapshot snapshot, boolean isBeingRead) {
    PanelState run = snapshot.run();
    boolean arrives = snapshot.hasAnswer() && !hadAnswer;
    hadAnswer = snapshot.hasAnswer();
    if (!run.isFinal()) {
      earlier = run.lastAnswered().orElse(null);
    }
    if (!hadAnswer) {
      provisional.set(true);
    } else if (arrives && !isBeingRead) {
      provisional.set(false);
    }
    // Comparing and parsing the texts is too slow to repeat at every painting.
    Ingredients now = new Ingredients(run, shownInFlight(snapshot), provisional.get(), folds);
    Content content = Optional.ofNullable(latest.get(now)).orElseGet(() -> content(snapshot));
    latest = Map.of(now, content);
    return content;
  }

  private static Map<CallKey, Activity> shownInFlight(RunSnapshot snapshot) {
    Map<CallKey, Activity> shown = new HashMap<>(snapshot.activity());
    shown
        .keySet()
        .removeIf(
            call ->
                Stream.of(Steps.DRAFT, Steps.SYNTHESIS).noneMatch(step -> step.is(call))
                    && !(Steps.RESEARCH.is(call) && snapshot.awaitsFirstTake()));
    return shown;
  }

  private Content content(RunSnapshot snapshot) {
    PanelState run = snapshot.answered();
    if (!provisional.get()) {
      return new Content(
          Banner.ofLatestAnswer(run),
          new AnswerPages(run, folds).answer(),
          false,
          Optional.empty());
    }
    List<Piece> pieces =
        isResearching(snapshot)
            ? List.of(new Piece.Prose(new ResearchText(snapshot).latest()))
            : provisional(snapshot);
    return new Content(
        banner(snapshot),
        pieces,
        true,
        hadAnswer ? Optional.of(Banner.ofWaitingAnswer(run, earlier != null)) : Optional.empty());
  }

  private boolean isResearching(RunSnapshot snapshot) {
    return earlier == null
        && snapshot.awaitsFirstTake()
        && new ResearchText(snapshot).hasLooks()
        && firstTake(snapshot).isEmpty();
  }

  private Banner banner(RunSnapshot snapshot) {
    if (hadAnswer) {
      return Banner.ofOutdated(earlier != null);
    }
    if (isResearching(snapshot)) {
      return Banner.ofResearch(snapshot);
    }
    return earlier == null
        ? Banner.ofFirstTake(snapshot, !unfinished.isEmpty())
        : Banner.ofEarlierAnswer(snapshot);
  }

  /** Whatever is added to it goes at its end, so that nothing moves. */
  private List<Piece> provisional(RunSnapshot snapshot) {
    PanelState run = snapshot.run();
    boolean endedShort = !snapshot.isRunning() && !hadAnswer;
    if (earlier != null) {
      Banner was = Banner.ofAnswer(earlier);
      List<Piece> page = new ArrayList<>(new AnswerPages(earlier, folds).answer());
      page.addFirst(
          new Piece.Prose(
              Markdown.join(
                  "## " + Markdown.inline(was.headline()),
                  "*" + Markdown.inline(was.detail()) + "*")));
      if (endedShort && !AnswerText.above(run).equals(AnswerText.above(earlier))) {
        page.add(new Piece.Prose(AnswerText.above(run)));
      }
      return page;
    }
    return List.of(
        new Piece.Prose(safeFirstTake(snapshot)),
        new Piece.Prose(
            endedShort
                ? Markdown.join(AnswerText.againstFirstTake(run), AnswerText.above(run))
                : ""));
  }

  /** The run changes with every call, and its first take hardly ever. */
  private String safeFirstTake(RunSnapshot snapshot) {
    Take take = new Take(firstTake(snapshot), snapshot.run().citations());
    String safe =
        Objects.requireNonNullElseGet(
            safeTake.get(take), () -> new CallText(snapshot.run()).block(take.text()));
    safeTake = Map.of(take, safe);
    return safe;
  }

  /** Words that were cut off stay until others come. With no first take, those are the answer's. */
  private String firstTake(RunSnapshot snapshot) {
    PanelState run = snapshot.run();
    return run.deliberation()
        .firstTake()
        .orElseGet(
            () -> {
              unfinished =
                  StringUtils.firstNonEmpty(
                          snapshot.draft(Solutions.FIRST_TAKE),
                          snapshot.draft(Steps.SYNTHESIS.key(run, 1)),
                          unfinished,
                          " ")
                      .strip();
              return unfinished;
            });
  }

  /** The whole of the answer as Markdown or, until there is one, the text that stands in for it. */
  String forCopying(RunSnapshot snapshot) {
    if (snapshot.hasAnswer()) {
      return AnswerText.of(snapshot.answered());
    }
    String text =
        provisional(snapshot).stream()
            .flatMap(
                piece ->
                    piece instanceof Piece.Prose prose
                        ? Stream.of(prose.markdown())
                        : Stream.empty())
            .reduce("", Markdown::join);
    return Markdown.join("# " + banner(snapshot).headline(), text);
  }
}
