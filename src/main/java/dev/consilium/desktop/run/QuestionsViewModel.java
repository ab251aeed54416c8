package dev.consilium.desktop.run;

import static java.util.stream.Collectors.joining;

import dev.consilium.ResumeOptions;
import dev.consilium.Runs;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.kit.Background;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Unsaved;
import dev.consilium.panel.Framing;
import dev.consilium.panel.PanelRun;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.steps.Steps;
import dev.consilium.run.Status;
import dev.consilium.sessions.Origin;
import dev.consilium.support.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/**
 * What the panel asks of the user: answers to its questions, and a seat for an expert whom it
 * lacks. An answer stays among the drafts until the run has accepted it. For the UI thread.
 */
final class QuestionsViewModel {
  /** {@code answer} is empty until the run has one. */
  record Question(int number, String text, String assumed, String answer) {}

  record Missing(String id, String name, String why) {}

  record Content(List<Question> questions, Optional<Missing> missing) {
    boolean isEmpty() {
      return questions.isEmpty() && missing.isEmpty();
    }

    long unanswered() {
      return questions.stream().filter(each -> each.answer().isEmpty()).count();
    }

    String summary() {
      long open = unanswered();
      Stream<String> asked =
          Stream.of(
                  open == 0
                      ? Messages.get("questions.answered")
                      : Messages.get("questions.asks", Words.count(open, "question")))
              .filter(_ -> !questions.isEmpty());
      Stream<String> lacks =
          missing.stream()
              .map(
                  _ ->
                      questions.isEmpty()
                          ? Messages.get("questions.lacks")
                          : Messages.get("questions.lacksToo"));
      return Stream.concat(asked, lacks).collect(joining(" · "));
    }
  }

  private final RunViewModel run;
  private final Runs runs;
  private final Background background;
  private final Unsaved unsaved;
  private final Map<Integer, StringProperty> typed = new TreeMap<>();
  private final ObjectProperty<Content> content =
      new SimpleObjectProperty<>(new Content(List.of(), Optional.empty()));
  private final BooleanProperty open = new SimpleBooleanProperty();
  private final BooleanProperty sending = new SimpleBooleanProperty();
  private final BooleanProperty canSeat = new SimpleBooleanProperty();
  private final ObjectProperty<Status> status = new SimpleObjectProperty<>(Status.RUNNING);

  /** They start folded on a run that has its answer, unless an answer to one was begun. */
  QuestionsViewModel(
      RunViewModel run, Runs runs, Drafts drafts, Background background, String session) {
    this.run = run;
    this.runs = runs;
    this.background = background;
    String form = Drafts.formOf(session, run.spec().id() + "/answers");
    unsaved = new Unsaved(drafts, form);
    open.set(!run.snapshot().hasAnswer() || !drafts.form(form).isEmpty());
  }

  void update(RunSnapshot snapshot) {
    PanelState state = snapshot.run();
    Framing framing = Steps.FRAME.of(state);
    Content now =
        new Content(
            framing.questions().stream()
                .map(
                    each ->
                        new Question(
                            framing.number(each),
                            each.text(),
                            each.assumed(),
                            state.steering().answers().getOrDefault(each.text(), "")))
                .toList(),
            Steps.FRAME
                .missingExpert(state)
                .map(id -> new Missing(id, name(id), framing.whyMissing())));
    if (!now.equals(content.get())) {
      content.set(now);
    }
    // Seating starts the calls in flight again, and the first take is being read.
    canSeat.set(!snapshot.awaitsFirstTake());
    status.set(state.status());
  }

  private static String name(String id) {
    return StringUtils.capitalize(Strings.CS.removeEnd(id, "_expert").replace('_', ' '));
  }

  ObservableValue<Content> content() {
    return content;
  }

  BooleanProperty open() {
    return open;
  }

  /** Folds the questions away, unless one is being answered. */
  void makeRoom() {
    open.set(open.get() && !answers().isEmpty());
  }

  /** What sending will do to the run. */
  ObservableValue<String> action() {
    return status.flatMap(
        now ->
            now.isAnswered()
                ? run.priced(Messages.get("questions.round"))
                : new ReadOnlyStringWrapper(
                    now == Status.RUNNING
                        ? Messages.get("room.send")
                        : Messages.get("questions.resume")));
  }

  /** A run that is still going has no price for one more seat apart from the rest of its work. */
  ObservableValue<String> seatAction(Missing expert) {
    String id = run.spec().id();
    String action = Messages.get("questions.seat", expert.name());
    // flatMap asks again when the price arrives, which must not start another estimate.
    Map<Integer, ObservableValue<String>> byPass = new TreeMap<>();
    return status.flatMap(
        now ->
            now.isAnswered()
                ? byPass.computeIfAbsent(
                    run.snapshot().run().pass(),
                    _ -> run.priced(action, () -> runs.prices().ofSeat(id, expert.id())))
                : new ReadOnlyStringWrapper(action));
  }

  ObservableValue<Boolean> sending() {
    return sending;
  }

  ObservableValue<Boolean> cannotSeat() {
    return sending.or(canSeat.not());
  }

  StringProperty typed(int number) {
    return typed.computeIfAbsent(
        number,
        _ -> {
          StringProperty text = new SimpleStringProperty("");
          unsaved.keepLine("" + number, text);
          return text;
        });
  }

  private Map<Integer, String> answers() {
    return content.get().questions().stream()
        .filter(question -> !typed(question.number()).get().isBlank())
        .collect(Collectors.toMap(Question::number, question -> typed(question.number()).get()));
  }

  /** Sends every answer that is typed, since on a finished run each sending costs a round. */
  void send() {
    Map<Integer, String> answers = answers();
    if (!answers.isEmpty()) {
      goOn(
          id -> runs.answer(id, answers, Origin.USER, ResumeOptions.AS_BEFORE),
          () ->
              answers.forEach(
                  (number, sent) ->
                      typed(number)
                          .set(typed(number).get().equals(sent) ? "" : typed(number).get())));
    }
  }

  void seat(Missing expert) {
    goOn(id -> runs.seat(id, expert.id(), ResumeOptions.AS_BEFORE), () -> {});
  }

  private void goOn(Function<String, PanelRun> change, Runnable accepted) {
    if (sending.get()) {
      return;
    }
    String id = run.spec().id();
    sending.set(true);
    background.fetch(
        () -> change.apply(id),
        going -> {
          accepted.run();
          sending.set(false);
          // A run that was going keeps its page, and the reader their place.
          if (run.live().filter(going::equals).isEmpty()) {
            run.continued(going);
          }
        },
        problem -> {
          sending.set(false);
          background.notices().accept(problem);
        });
  }
}
