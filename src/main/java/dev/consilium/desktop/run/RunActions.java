package dev.consilium.desktop.run;

import static java.util.Objects.requireNonNull;

import dev.consilium.ResumeOptions;
import dev.consilium.Runs;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.kit.Desk;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Unsaved;
import dev.consilium.panel.Finding;
import dev.consilium.panel.PanelRun;
import dev.consilium.panel.PanelState;
import dev.consilium.report.Format;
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
    String session,
    Supplier<Frame> frame,
    @Nullable PanelRun live,
    Consumer<PanelRun> onContinued,
    Consumer<PanelState> onChanged) {
  /** One form, so that a fact that came too late for the run is there for another round. */
  private static final String FACT = "fact";

  /** Its fields are named by the assumptions that they correct. */
  static final String CORRECTIONS = "corrections";

  private String id() {
    return frame.get().run().spec().id();
  }

  boolean isAnswered() {
    return frame.get().run().status().isAnswered();
  }

  void goOn(Function<Runs, PanelRun> action) {
    desk.fetch(() -> action.apply(desk.consilium().runs()), onContinued);
  }

  /** The name under which one of this run's forms keeps what is typed. */
  String form(String name) {
    return Drafts.formOf(session, id() + "/" + name);
  }

  /** Asks for a line of text, which is kept under {@code name} until {@code use} accepts it. */
  private <T> void ask(
      String title,
      String hint,
      String name,
      String button,
      Function<String, T> use,
      Consumer<T> done) {
    TextField field = new TextField();
    field.setPromptText(hint);
    Unsaved unsaved = desk.unsaved(form(name));
    unsaved.keep("text", field);
    desk.overlays()
        .prompt(
            title,
            field,
            button,
            text -> {
              Runnable used = unsaved.onceUsed();
              desk.fetch(
                  () -> use.apply(text),
                  result -> {
                    used.run();
                    done.accept(result);
                  },
                  problem -> {
                    desk.overlays().notify(problem);
                    ask(title, hint, name, button, use, done);
                  });
            });
    // Otherwise it is all selected, and the next key would replace it.
    field.end();
  }

  void addFact() {
    ask(
        Messages.get("steer.fact"),
        Messages.get("steer.factHint"),
        FACT,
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
        FACT,
        Messages.get("steer.start"),
        fact -> desk.consilium().runs().anotherRound(id(), fact, ResumeOptions.AS_BEFORE),
        onContinued);
  }

  void question(String seat) {
    ask(
        Messages.get("steer.question", frame.get().run().spec().label(seat)),
        "",
        "question/" + seat,
        Messages.get("composer.ask"),
        question -> desk.consilium().runs().question(id(), seat, question, ResumeOptions.AS_BEFORE),
        onContinued);
  }

  void dismiss(Finding finding) {
    ask(
        Messages.get("steer.dismissTitle", finding.id()),
        Messages.get("steer.dismissHint"),
        "dismissal/" + finding.id(),
        Messages.get("steer.dismiss"),
        reason -> desk.consilium().runs().dismiss(id(), finding.id(), reason),
        onChanged);
  }

  void correct(String assumption, String correction) {
    desk.fetch(
        () ->
            desk.consilium().runs().correct(id(), assumption, correction, ResumeOptions.AS_BEFORE),
        run -> {
          desk.drafts()
              .changeForm(form(CORRECTIONS), typed -> typed.remove(assumption, correction));
          onContinued.accept(run);
        });
  }

  void compare() {
    goOn(runs -> runs.compare(id(), ResumeOptions.AS_BEFORE));
  }

  void decisionRecord() {
    desk.fetch(
        () -> desk.consilium().sessions().entry(id()),
        entry -> entry.ifPresent(found -> ExportSheet.open(desk, found, Format.ADR)));
  }
}
