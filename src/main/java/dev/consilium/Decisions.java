package dev.consilium;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import dev.consilium.guard.GitUser;
import dev.consilium.panel.Notes;
import dev.consilium.panel.PanelEvent;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.steps.Steps;
import dev.consilium.repository.Codebase;
import dev.consilium.sessions.Decision;
import dev.consilium.sessions.DecisionStatus;
import dev.consilium.sessions.Disposition;
import dev.consilium.sessions.Entry;
import dev.consilium.sessions.Session;
import dev.consilium.sessions.Wikilinks;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/** What was decided, across sessions, and what the user made of it. Nothing here calls a model. */
public final class Decisions {
  private static final Pattern RECORD_FILE = Pattern.compile("(?i).+\\.(?:md|rst|adoc|txt)");

  private final Sessions sessions;
  private final RunLauncher launcher;

  Decisions(Sessions sessions, RunLauncher launcher) {
    this.sessions = sessions;
    this.launcher = launcher;
  }

  /**
   * Each session's deciding turn, and any other with a status. Those due for another look come
   * first, then the newest.
   */
  public List<Decision> list() {
    Map<String, Session> byId =
        sessions.list().stream().collect(Collectors.toMap(Session::id, session -> session));
    return sessions.entries().stream()
        .flatMap(
            entry ->
                Stream.ofNullable(byId.get(entry.session()))
                    .filter(
                        session ->
                            entry.equals(session.deciding()) || entry.gist().disposition().isSet())
                    .map(session -> new Decision(session, entry)))
        .sorted(comparing(Decision::isDue).thenComparing(Decision::date).reversed())
        .toList();
  }

  /** The decision of the run with this id, or of the session with this id or name. */
  public Decision get(String id) {
    Optional<Entry> named = sessions.entry(Wikilinks.id(id));
    Session session = sessions.get(named.map(Entry::session).orElse(id));
    Entry entry = named.orElse(requireNonNullElse(session.deciding(), session.latest()));
    if (!entry.gist().isAnswered()) {
      throw new InputException(
          entry.isRoom()
              ? "A room reaches no decision: take it to the full panel first."
              : entry.id() + " has no answer, so there is no decision yet: resume it first.");
    }
    return new Decision(session, entry);
  }

  /** The repository whose code the decision was about, as its panel read it. */
  public Optional<Codebase> repository(Decision decision) {
    return launcher.archive().run(decision.entry().id()).spec().material().repository();
  }

  /**
   * Who is named as the decider when nobody else is: the name under which the user commits, or else
   * that of their account.
   */
  public String usualDecider() {
    return GitUser.name(launcher.setup().settings()).orElse(System.getProperty("user.name", ""));
  }

  public Decision decide(String id, DecisionRequest request) {
    Decision decision = get(id);
    Disposition was = decision.disposition();
    boolean sameStatus = request.status == was.status();
    String note = request.note == null ? (sameStatus ? was.note() : "") : text(request.note);
    if (request.status == DecisionStatus.OVERRIDDEN && note.isEmpty()) {
      throw new InputException(
          "An overridden decision needs a note: say what was done instead, and why.");
    }
    String deciders = Words.line(text(requireNonNullElse(request.deciders, was.deciders())));
    String supersedes =
        request.supersedes == null ? was.supersedes() : earlier(request.supersedes, decision);
    LocalDate today = LocalDate.now(ZoneId.systemDefault());
    record(
        decision,
        new Disposition(
            request.status,
            note,
            deciders.isEmpty() ? usualDecider() : deciders,
            sameStatus && was.date() != null ? was.date() : today,
            request.lookAgain.apply(Optional.ofNullable(was.lookAgain())).orElse(null),
            supersedes,
            sameStatus ? was.supersededBy() : ""));

    String run = decision.entry().id();
    boolean isProposal = request.status == DecisionStatus.PROPOSED;
    if (isProposal || !supersedes.equals(was.supersedes())) {
      reinstate(was.supersedes(), run);
    }
    if (request.status == DecisionStatus.ACCEPTED || request.status == DecisionStatus.OVERRIDDEN) {
      supersede(supersedes, run, today);
    }
    return get(run);
  }

  private void supersede(String earlier, String later, LocalDate today) {
    sessions
        .entry(earlier)
        .map(old -> old.gist().disposition())
        .filter(before -> !before.supersededBy().equals(later))
        .ifPresent(
            before ->
                record(
                    get(earlier),
                    new Disposition(
                        DecisionStatus.SUPERSEDED,
                        before.note(),
                        before.deciders(),
                        today,
                        before.lookAgain(),
                        before.supersedes(),
                        later)));
  }

  private void reinstate(String earlier, String later) {
    if (sessions
        .entry(earlier)
        .filter(old -> old.gist().disposition().supersededBy().equals(later))
        .isPresent()) {
      var _ =
          launcher.remark(
              earlier,
              run -> new PanelEvent.Disposed(Instant.now(), run.steering().ownDisposition()));
    }
  }

  private String earlier(String typed, Decision later) {
    if (typed.isEmpty() || RECORD_FILE.matcher(typed).matches()) {
      // Records lie in one folder, and the rest of a path may be private.
      return Words.line(FilenameUtils.getName(text(typed)));
    }
    String id = get(typed).entry().id();
    if (id.equals(later.entry().id())) {
      throw new InputException("A decision cannot supersede itself: name the earlier one.");
    }
    return id;
  }

  /**
   * Marks one of the answer's assumptions, by its number from 1, as found to hold, or takes that
   * back.
   */
  public Decision check(String id, int assumption, boolean holds) {
    return check(id, state -> Runs.assumption(state, assumption), holds);
  }

  /** The same, for an assumption in the words that a decision's gist gives it. */
  public Decision check(String id, String assumption, boolean holds) {
    return check(
        id, state -> assumptionShownAs(state.lastAnswered().orElse(state), assumption), holds);
  }

  private static String assumptionShownAs(PanelState answered, String shown) {
    return Steps.NOTES.of(answered).assumptions().stream()
        .map(Notes.Assumption::text)
        .filter(text -> answered.citations().shown(text).equals(shown))
        .findFirst()
        .orElseThrow(() -> new InputException("The answer no longer rests on that assumption."));
  }

  private Decision check(String id, Function<PanelState, String> assumption, boolean holds) {
    String run = get(id).entry().id();
    var _ =
        launcher.remark(
            run,
            state ->
                new PanelEvent.AssumptionChecked(Instant.now(), assumption.apply(state), holds));
    return get(run);
  }

  private void record(Decision decision, Disposition disposition) {
    var _ =
        launcher.remark(
            decision.entry().id(), _ -> new PanelEvent.Disposed(Instant.now(), disposition));
  }

  private String text(String typed) {
    return typed.isBlank() ? "" : launcher.userText(typed);
  }
}
