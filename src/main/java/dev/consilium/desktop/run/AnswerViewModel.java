package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.panel.Notes;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Pass;
import dev.consilium.panel.steps.Steps;
import dev.consilium.report.AnswerText;
import dev.consilium.report.CallText;
import dev.consilium.report.DecisionText;
import dev.consilium.report.NotesText;
import dev.consilium.report.OutcomeText;
import dev.consilium.run.Outcome;
import dev.consilium.support.Markdown;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.Property;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** What the answer says, and which aspect of it is in view. */
final class AnswerViewModel {
  enum Aspect {
    ADVICE,
    CHANGES,
    ASSUMPTIONS,
    REASONING,
    MOVEMENT,
    QUOTATIONS,
    STEERING,
    COMPARISON
  }

  enum Tone {
    AGREED,
    DIVIDED
  }

  record Banner(Tone tone, String headline, String detail, boolean canGoFurther) {}

  /** An earlier answer has no aspects. The Markdown is empty for those that are not prose. */
  record Content(Banner banner, List<Aspect> offered, @Nullable Aspect aspect, String markdown) {}

  private final ObjectProperty<Aspect> aspect;

  /** A reply that the user has just asked for, in this window, is what they want to see. */
  AnswerViewModel(PanelState run, boolean isOurs) {
    aspect =
        new SimpleObjectProperty<>(
            run.steering().asides().reversed().stream()
                .findFirst()
                .filter(aside -> isOurs && aside.call().pass() == run.pass())
                .map(aside -> Steps.SINGLE.is(aside.call()) ? Aspect.COMPARISON : Aspect.STEERING)
                .orElse(Aspect.ADVICE));
  }

  Property<Aspect> aspect() {
    return aspect;
  }

  /** Whether there is anything to show yet. */
  static boolean hasAnswer(RunSnapshot snapshot) {
    return hasBegun(snapshot) || unfinished(snapshot).isPresent();
  }

  Optional<Content> content(RunSnapshot snapshot) {
    return unfinished(snapshot)
        .map(pass -> earlier(snapshot.run(), pass))
        .or(() -> hasBegun(snapshot) ? Optional.of(latest(snapshot)) : Optional.empty());
  }

  /** There are none to list until the answer is whole. */
  static Optional<List<Notes.Assumption>> assumptions(RunSnapshot snapshot) {
    return snapshot
        .run()
        .deliberation()
        .answer()
        .map(_ -> Steps.NOTES.of(snapshot.run()).assumptions());
  }

  /** The whole of the answer that is shown, as Markdown. */
  static String forCopying(RunSnapshot snapshot) {
    return unfinished(snapshot)
        .map(pass -> earlier(snapshot.run(), pass))
        .map(earlier -> Markdown.join("# " + earlier.banner().headline(), earlier.markdown()))
        .orElseGet(() -> AnswerText.of(snapshot.run()));
  }

  private static boolean hasBegun(RunSnapshot snapshot) {
    return snapshot.run().deliberation().chosen().isPresent()
        && !snapshot.answerParts().getFirst().isEmpty();
  }

  /** The pass that set out from the last answer, if the run has ended without a newer one. */
  private static Optional<Pass> unfinished(RunSnapshot snapshot) {
    return snapshot.isRunning() || snapshot.run().deliberation().answer().isPresent()
        ? Optional.empty()
        : snapshot.run().laterPasses().reversed().stream()
            .filter(pass -> !pass.earlierAnswer().isEmpty())
            .findFirst();
  }

  private static Content earlier(PanelState run, Pass pass) {
    return new Content(
        new Banner(
            Tone.DIVIDED,
            Messages.get("answer.earlier", pass.earlierOutcome()),
            Messages.get("answer.earlierDetail", pass.why()),
            false),
        List.of(),
        null,
        Markdown.join(AnswerText.above(run), new CallText(run).block(pass.earlierAnswer())));
  }

  private Content latest(RunSnapshot snapshot) {
    PanelState run = snapshot.run();
    return new Content(
        banner(run),
        Arrays.stream(Aspect.values()).filter(each -> hasSomethingToSay(each, run)).toList(),
        aspect.get(),
        prose(aspect.get(), snapshot));
  }

  private static Banner banner(PanelState run) {
    boolean agreed =
        run.deliberation().hasConsensus()
            && !run.deliberation().positionsDiffer()
            && run.findings().objections().isEmpty()
            && !run.isPartial();
    String number =
        run.laterPasses().isEmpty() ? "" : " · " + Messages.get("answer.number", run.pass());
    return new Banner(
        agreed ? Tone.AGREED : Tone.DIVIDED,
        Outcome.headline(run) + number,
        OutcomeText.approval(run),
        run.status().isAnswered());
  }

  private static boolean hasSomethingToSay(Aspect aspect, PanelState run) {
    return switch (aspect) {
      case CHANGES -> !run.laterPasses().isEmpty();
      case QUOTATIONS -> !run.citations().all().isEmpty();
      case STEERING -> !new DecisionText(run).steering(_ -> "").isEmpty();
      case ADVICE, ASSUMPTIONS, REASONING, MOVEMENT, COMPARISON -> true;
    };
  }

  private static String prose(Aspect aspect, RunSnapshot snapshot) {
    PanelState run = snapshot.run();
    DecisionText decision = new DecisionText(run);
    return switch (aspect) {
      case ADVICE ->
          Markdown.join(
              AnswerText.above(run),
              new CallText(run).block(snapshot.answerParts().getFirst()),
              AnswerText.footer(run));
      case CHANGES -> Markdown.join(decision.changes(), decision.earlierAnswers());
      case REASONING -> new NotesText(run).reasoning();
      case MOVEMENT -> decision.movement();
      case QUOTATIONS -> decision.quotations();
      case STEERING -> decision.steering(snapshot::draft);
      case ASSUMPTIONS, COMPARISON -> "";
    };
  }
}
