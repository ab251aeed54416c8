package dev.consilium.desktop.decisions;

import dev.consilium.DecisionRequest;
import dev.consilium.Decisions;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.kit.Background;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Unsaved;
import dev.consilium.repository.Codebase;
import dev.consilium.sessions.Decision;
import dev.consilium.sessions.DecisionStatus;
import dev.consilium.sessions.Disposition;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.StringUtils;

/** What is being recorded about one decision. For the UI thread. */
final class DecisionViewModel {
  /** All that the sheet needs, read off the UI thread. */
  record Stored(
      Decision decision, String usualDecider, List<Decision> others, List<String> records) {
    static Stored read(Decisions decisions, String run) {
      Decision decision = decisions.get(run);
      return new Stored(
          decision,
          decisions.usualDecider(),
          decisions.list().stream()
              .filter(other -> !other.entry().id().equals(decision.entry().id()))
              .toList(),
          decisions.repository(decision).map(Codebase::recordNames).orElse(List.of()));
    }
  }

  /** What could be superseded: a decision by its run's id, or a record by its file's name. */
  record Candidate(String id, String title, String detail) {}

  final Decision decision;
  final Unsaved unsaved;
  final ObjectProperty<DecisionStatus> status;
  final StringProperty note;
  final StringProperty deciders;
  final StringProperty lookAgain;

  /** The id of the candidate that this one supersedes; empty if none was chosen. */
  final StringProperty earlier;

  /** Words to find an earlier decision by, or the name of a record's file. */
  final StringProperty supersedes;

  final StringProperty problem = new SimpleStringProperty("");

  private final Stored stored;
  private final Decisions decisions;
  private final Background background;

  DecisionViewModel(Stored stored, Decisions decisions, Drafts drafts, Background background) {
    this.decisions = decisions;
    this.background = background;
    decision = stored.decision();
    this.stored = stored;
    Disposition was = decision.disposition();
    boolean isOurs = find(was.supersedes()).isPresent();
    status = new SimpleObjectProperty<>(was.status());
    note = new SimpleStringProperty(was.note());
    deciders =
        new SimpleStringProperty(StringUtils.defaultIfEmpty(was.deciders(), stored.usualDecider()));
    lookAgain = new SimpleStringProperty(Objects.toString(was.lookAgain(), ""));
    earlier = new SimpleStringProperty(isOurs ? was.supersedes() : "");
    supersedes = new SimpleStringProperty(isOurs ? "" : was.supersedes());
    unsaved =
        new Unsaved(
            drafts, Drafts.formOf(decision.session().id(), "decision/" + decision.entry().id()));
    // Two windows' different choices are joined into a text that is no status.
    unsaved.keep(
        "status", status, typed -> EnumUtils.getEnum(DecisionStatus.class, typed, was.status()));
    unsaved.keepText("note", note);
    unsaved.keepLine("deciders", deciders);
    unsaved.keepLine("lookAgain", lookAgain);
    unsaved.keepLine("earlier", earlier);
    unsaved.keepLine("supersedes", supersedes);
  }

  Optional<Candidate> find(String id) {
    return having("").filter(other -> other.id().equals(id)).findFirst();
  }

  /** Those that have the words typed under Supersedes. */
  List<Candidate> candidates() {
    return having(supersedes.get()).toList();
  }

  private Stream<Candidate> having(String words) {
    return Stream.concat(
        stored.records().stream()
            .filter(name -> DecisionText.has(name, words))
            .map(name -> new Candidate(name, name, Messages.get("decision.inRepository"))),
        stored.others().stream()
            .filter(other -> DecisionText.has(other, words))
            .map(
                other ->
                    new Candidate(
                        other.entry().id(),
                        other.title(),
                        DecisionText.status(other.disposition().status())
                            + " · "
                            + DecisionText.day(other.date()))));
  }

  void lookAgainIn(int months) {
    lookAgain.set(LocalDate.now(ZoneId.systemDefault()).plusMonths(months).toString());
  }

  /** What cannot be saved stays, with the reason in {@link #problem}. */
  void save(Consumer<Decision> onSaved) {
    DecisionRequest request =
        DecisionRequest.of(status.get()).note(note.get()).deciders(deciders.get());
    try {
      request.lookAgain(
          Optional.of(lookAgain.get().strip())
              .filter(typed -> !typed.isEmpty())
              .map(LocalDate::parse));
    } catch (DateTimeParseException _) {
      problem.set(Messages.get("decision.badDate", LocalDate.now(ZoneId.systemDefault())));
      return;
    }
    String replaced = find(earlier.get()).isPresent() ? earlier.get() : supersedes.get();
    // One that is left as it was may name a session that has since been deleted.
    if (!replaced.equals(decision.disposition().supersedes())) {
      request.supersedes(replaced);
    }
    Runnable used = unsaved.onceUsed();
    problem.set("");
    background.fetch(
        () -> decisions.decide(decision.entry().id(), request),
        saved -> {
          used.run();
          onSaved.accept(saved);
        },
        problem::set);
  }
}
