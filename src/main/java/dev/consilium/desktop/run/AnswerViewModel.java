package dev.consilium.desktop.run;

import dev.consilium.desktop.markdown.Piece;
import dev.consilium.models.Activity;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.steps.Solutions;
import dev.consilium.panel.steps.Steps;
import dev.consilium.report.AnswerText;
import dev.consilium.report.CallText;
import dev.consilium.report.DecisionText;
import dev.consilium.run.CallKey;
import dev.consilium.support.Markdown;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.Property;
import javafx.beans.property.SimpleObjectProperty;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What the reading area says, and which aspect of it is in view. */
final class AnswerViewModel {
  /** The last has no tab: it is the first take or an earlier answer, until the reader leaves it. */
  enum Aspect {
    ADVICE,
    CHANGES,
    ASSUMPTIONS,
    REASONING,
    STEERING,
    PROVISIONAL
  }

  /** There are no aspects on offer without an answer, and no pieces for one that is not prose. */
  record Content(
      Banner banner,
      List<Aspect> offered,
      Aspect aspect,
      List<Piece> pieces,
      boolean canGoFurther) {
    /** Whether it shows what the panel is reading, since there is no first take yet. */
    boolean isResearch() {
      return banner.tone() == Banner.Tone.READING;
    }
  }

  private record Ingredients(
      PanelState run, Map<CallKey, Activity> writing, Aspect aspect, Folds folds) {}

  private final ObjectProperty<Aspect> aspect;
  private Folds folds = Folds.CLOSED;
  private @Nullable PanelState earlier;
  private String unfinished = "";
  private boolean hadAnswer;
  private Map<Ingredients, Content> latest = Map.of();

  /** A reply that the user has just asked for, in this window, is what they want to see. */
  AnswerViewModel(RunSnapshot first, boolean isOurs) {
    PanelState run = first.run();
    hadAnswer = first.hasAnswer();
    earlier = run.isFinal() ? null : run.lastAnswered().orElse(null);
    boolean asked =
        isOurs
            && run.steering().of(Steps.QUESTION).stream()
                .anyMatch(aside -> aside.call().pass() == run.pass());
    aspect =
        new SimpleObjectProperty<>(
            !hadAnswer ? Aspect.PROVISIONAL : asked ? Aspect.STEERING : Aspect.ADVICE);
  }

  Property<Aspect> aspect() {
    return aspect;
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
      aspect.set(Aspect.PROVISIONAL);
    } else if (arrives && !isBeingRead) {
      aspect.set(Aspect.ADVICE);
    }
    // Comparing and parsing the texts is too slow to repeat at every painting.
    Ingredients now = new Ingredients(run, shownInFlight(snapshot), aspect.get(), folds);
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
                Stream.of(Steps.DRAFT, Steps.SYNTHESIS, Steps.QUESTION)
                        .noneMatch(step -> step.is(call))
                    && !(Steps.RESEARCH.is(call) && snapshot.awaitsFirstTake()));
    return shown;
  }

  private Content content(RunSnapshot snapshot) {
    PanelState run = snapshot.run();
    List<Piece> pieces =
        switch (aspect.get()) {
          case PROVISIONAL ->
              isResearching(snapshot)
                  ? List.of(new Piece.Prose(new ResearchText(snapshot).latest()))
                  : provisional(snapshot);
          case ADVICE -> new AnswerPages(answered(run), folds).answer();
          case CHANGES -> new ChangesPage(run, folds).pieces();
          case ASSUMPTIONS -> List.of();
          case REASONING -> new AnswerPages(run, folds).reasoning();
          case STEERING ->
              List.of(new Piece.Prose(new DecisionText(run).steering(snapshot::draft)));
        };
    return new Content(
        banner(snapshot),
        Arrays.stream(Aspect.values())
            .filter(each -> hadAnswer && hasSomethingToSay(each, run))
            .toList(),
        aspect.get(),
        pieces,
        run.status().isAnswered());
  }

  /** A question to an expert sets the run going again, and leaves its answer as it was. */
  private static PanelState answered(PanelState run) {
    return run.lastAnswered().filter(_ -> run.isFinal()).orElse(run);
  }

  private boolean isResearching(RunSnapshot snapshot) {
    return earlier == null
        && snapshot.awaitsFirstTake()
        && new ResearchText(snapshot).hasLooks()
        && firstTake(snapshot).isEmpty();
  }

  private Banner banner(RunSnapshot snapshot) {
    if (aspect.get() != Aspect.PROVISIONAL) {
      return Banner.ofAnswer(answered(snapshot.run()));
    }
    if (hadAnswer) {
      return Banner.ofWaitingAnswer(snapshot.run(), earlier != null);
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
        new Piece.Prose(new CallText(run).block(firstTake(snapshot))),
        new Piece.Prose(
            endedShort
                ? Markdown.join(AnswerText.againstFirstTake(run), AnswerText.above(run))
                : ""));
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

  private static boolean hasSomethingToSay(Aspect aspect, PanelState run) {
    return switch (aspect) {
      case CHANGES -> ChangesPage.isOffered(run);
      case STEERING -> !new DecisionText(run).steering(_ -> "").isEmpty();
      case ADVICE, ASSUMPTIONS, REASONING -> true;
      case PROVISIONAL -> false;
    };
  }

  /** The whole of the answer as Markdown or, until there is one, the text that stands in for it. */
  String forCopying(RunSnapshot snapshot) {
    PanelState run = snapshot.run();
    if (snapshot.hasAnswer()) {
      return AnswerText.of(answered(run));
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
