package dev.consilium.desktop.run;

import static java.util.Objects.requireNonNull;

import dev.consilium.Onward;
import dev.consilium.Runs;
import dev.consilium.desktop.kit.Desk;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.report.Format;
import dev.consilium.run.Answer;
import dev.consilium.run.Finding;
import dev.consilium.run.LiveRun;
import dev.consilium.run.RunState;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.scene.control.TextField;
import org.jspecify.annotations.Nullable;

/**
 * What the user can do to the run in view. Each action that calls a model shows the run going on.
 */
record RunActions(
    Desk desk,
    Supplier<Frame> frame,
    @Nullable LiveRun live,
    Consumer<LiveRun> onContinued,
    Consumer<RunState> onChanged) {
  private String id() {
    return frame.get().run().spec().id();
  }

  boolean isAnswered() {
    return frame.get().run().status().isAnswered();
  }

  void goOn(Function<Runs, LiveRun> action) {
    desk.fetch(() -> action.apply(desk.consilium().runs()), onContinued);
  }

  /** Asks for a line of text, and asks again with it intact if {@code use} refuses it. */
  private <T> void ask(
      String title,
      String hint,
      String typed,
      String button,
      Function<String, T> use,
      Consumer<T> done) {
    TextField field = new TextField(typed);
    field.setPromptText(hint);
    desk.overlays()
        .prompt(
            title,
            field,
            button,
            text ->
                desk.fetch(
                    () -> use.apply(text),
                    done,
                    problem -> {
                      desk.overlays().notify(problem);
                      ask(title, hint, text, button, use, done);
                    }));
  }

  void addFact() {
    ask(
        Messages.get("steer.fact"),
        Messages.get("steer.factHint"),
        "",
        Messages.get("steer.add"),
        text -> {
          requireNonNull(live).addFact(text);
          return text;
        },
        _ -> desk.overlays().notify(Messages.get("steer.added")));
  }

  void anotherRound() {
    ask(
        Messages.get("steer.round"),
        Messages.get("steer.roundHint"),
        "",
        Messages.get("steer.start"),
        fact -> desk.consilium().runs().anotherRound(id(), fact, Onward.AS_BEFORE),
        onContinued);
  }

  void question(String seat) {
    ask(
        Messages.get("steer.question", frame.get().run().spec().label(seat)),
        "",
        "",
        Messages.get("composer.ask"),
        question -> desk.consilium().runs().question(id(), seat, question, Onward.AS_BEFORE),
        onContinued);
  }

  void dismiss(Finding finding) {
    ask(
        Messages.get("steer.dismissTitle", finding.id()),
        Messages.get("steer.dismissHint"),
        "",
        Messages.get("steer.dismiss"),
        reason -> desk.consilium().runs().dismiss(id(), finding.id(), reason),
        onChanged);
  }

  void correct(Answer.Assumption assumption, String correction) {
    goOn(runs -> runs.correct(id(), assumption.text(), correction, Onward.AS_BEFORE));
  }

  void compare() {
    goOn(runs -> runs.compare(id(), Onward.AS_BEFORE));
  }

  void decisionRecord() {
    desk.fetch(
        () -> desk.consilium().sessions().entry(id()),
        entry -> entry.ifPresent(found -> ExportSheet.open(desk, found, Format.ADR)));
  }
}
