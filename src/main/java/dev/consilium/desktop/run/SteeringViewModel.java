package dev.consilium.desktop.run;

import dev.consilium.Decisions;
import dev.consilium.ResumeOptions;
import dev.consilium.Runs;
import dev.consilium.desktop.decisions.Checklist;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.kit.Background;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Unsaved;
import dev.consilium.panel.Finding;
import dev.consilium.panel.Notes;
import dev.consilium.panel.PanelRun;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/**
 * What the user can say to a run: facts, dismissals and corrections. Each text stays among the
 * drafts until the run has accepted it. For the UI thread.
 */
final class SteeringViewModel {
  /** The user's version of one assumption. */
  record Correction(
      String assumption, StringProperty text, ObservableValue<String> action, Runnable send) {
    boolean isBegun() {
      return !text.get().equals(assumption);
    }

    ObservableValue<Boolean> hasNothingToSend() {
      return text.map(typed -> typed.isBlank() || typed.equals(assumption));
    }
  }

  private record Wording(String title, String hint, String button) {}

  /** One form, so that a fact that came too late for the run is there for another round. */
  private static final String FACT = "fact";

  /** Its fields are named by the assumptions that they correct. */
  private static final String CORRECTIONS = "corrections";

  private final RunViewModel run;
  private final Runs runs;
  private final Checklist checklist;
  private final Drafts drafts;
  private final Background background;
  private final String session;
  private final String id;
  private final Consumer<TextPrompt> prompts;

  /** {@code prompts} puts each request for text before the user. */
  SteeringViewModel(
      RunViewModel run,
      Runs runs,
      Decisions decisions,
      Drafts drafts,
      Background background,
      String session,
      Consumer<TextPrompt> prompts) {
    this.run = run;
    this.runs = runs;
    checklist = new Checklist(decisions, background);
    this.drafts = drafts;
    this.background = background;
    this.session = session;
    this.prompts = prompts;
    id = run.spec().id();
  }

  void addFact() {
    PanelRun live = run.live().orElseThrow();
    ask(
        new Wording(
            Messages.get("steer.fact"), Messages.get("steer.factHint"), Messages.get("steer.add")),
        FACT,
        fact -> {
          live.addFact(fact);
          return Messages.get("steer.added");
        },
        background.notices());
  }

  void anotherRound() {
    ask(
        new Wording(
            Messages.get("steer.round"),
            Messages.get("steer.roundHint"),
            run.priced(Messages.get("steer.start")).getValue()),
        FACT,
        fact -> runs.anotherRound(id, fact, ResumeOptions.AS_BEFORE),
        run::continued);
  }

  void dismiss(Finding finding) {
    ask(
        new Wording(
            Messages.get("steer.dismissTitle", finding.id()),
            Messages.get("steer.dismissHint"),
            Messages.get("steer.dismiss")),
        "dismissal/" + finding.id(),
        reason -> runs.dismiss(id, finding.id(), reason),
        run::changed);
  }

  /** Asks again, with the text as it was, if {@code use} refuses it. */
  private <T> void ask(Wording wording, String name, Function<String, T> use, Consumer<T> done) {
    Unsaved unsaved = new Unsaved(drafts, form(name));
    StringProperty text = new SimpleStringProperty("");
    unsaved.keepLine("text", text);
    Runnable send =
        () -> {
          String typed = text.get();
          Runnable used = unsaved.onceUsed();
          background.fetch(
              () -> use.apply(typed),
              result -> {
                used.run();
                done.accept(result);
              },
              problem -> {
                background.notices().accept(problem);
                ask(wording, name, use, done);
              });
        };
    prompts.accept(new TextPrompt(wording.title(), wording.hint(), wording.button(), text, send));
  }

  /** Records whether a guess was found to hold. {@code done} is told what stands afterwards. */
  void check(String assumption, boolean holds, Consumer<Boolean> done) {
    Checklist.Item item =
        new Checklist.Item(id, run.snapshot().answered().citations().shown(assumption));
    checklist.tick(
        item,
        holds,
        () -> {
          done.accept(checklist.isTicked(item));
          run.reload();
        });
  }

  Correction correction(String assumption) {
    StringProperty text = new SimpleStringProperty(assumption);
    new Unsaved(drafts, form(CORRECTIONS)).keepLine(assumption, text);
    return new Correction(
        assumption,
        text,
        run.priced(Messages.get("assumption.rerun")),
        () -> correct(assumption, text.get()));
  }

  /** Those that were begun on an earlier answer, and can still be sent. */
  List<Correction> correctionsOutside(List<Notes.Assumption> present) {
    return drafts.form(form(CORRECTIONS)).keySet().stream()
        .filter(begun -> present.stream().noneMatch(now -> now.text().equals(begun)))
        .map(this::correction)
        .toList();
  }

  private void correct(String assumption, String correction) {
    background.fetch(
        () -> runs.correct(id, assumption, correction, ResumeOptions.AS_BEFORE),
        continued -> {
          drafts.changeForm(form(CORRECTIONS), typed -> typed.remove(assumption, correction));
          run.continued(continued);
        });
  }

  private String form(String name) {
    return Drafts.formOf(session, id + "/" + name);
  }
}
