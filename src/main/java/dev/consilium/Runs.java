package dev.consilium;

import dev.consilium.experts.Expert;
import dev.consilium.experts.ExpertLibrary;
import dev.consilium.panel.Finding;
import dev.consilium.panel.Framing;
import dev.consilium.panel.Notes;
import dev.consilium.panel.PanelEvent;
import dev.consilium.panel.PanelRun;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reopening;
import dev.consilium.panel.Steering;
import dev.consilium.panel.steps.Conversation;
import dev.consilium.panel.steps.Recap;
import dev.consilium.panel.steps.Solutions;
import dev.consilium.panel.steps.Steps;
import dev.consilium.planning.History;
import dev.consilium.planning.ModelAccess;
import dev.consilium.planning.Reseating;
import dev.consilium.report.AnswerText;
import dev.consilium.report.SentText;
import dev.consilium.room.Mentions;
import dev.consilium.run.CallKey;
import dev.consilium.seats.Seat;
import dev.consilium.sessions.Entry;
import dev.consilium.sessions.Origin;
import dev.consilium.store.Archive;
import dev.consilium.support.Fix;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Panel runs that exist already: finding them, and taking them further. */
public final class Runs {
  private static final int LONGEST_PASSAGE = 3000;

  private final RunLauncher launcher;
  private final Archive archive;

  Runs(RunLauncher launcher) {
    this.launcher = launcher;
    archive = launcher.archive();
  }

  public Optional<PanelState> find(String id) {
    return archive.runs().find(id);
  }

  /**
   * Everything that the run sent from this computer, as Markdown. {@code full} adds the text
   * itself.
   */
  public String sent(PanelState run, boolean full) {
    return new SentText(run).of(History.readBy(run, archive), full);
  }

  public RunPrices prices() {
    return new RunPrices(this, launcher);
  }

  /** The run with this id, if this instance is working on it. */
  public Optional<PanelRun> live(String id) {
    return launcher.live().find(id, PanelRun.class);
  }

  /** Goes on with a stopped or failed run from its stored calls, paying for none of them again. */
  public PanelRun resume(String id, ResumeOptions how) {
    return launcher.reopen(
        id,
        originOf(id),
        how,
        run -> {
          if (run.status().isAnswered()) {
            String cause = id + " already has its answer, so there is nothing to resume";
            throw run.isPartial()
                ? new InputException(cause + ": retry a seat that was lost.", Fix.RETRY_SEAT)
                : new InputException(cause + ".");
          }
          return Reopening.resume(run);
        });
  }

  /** Makes one seat's lost calls again, and then writes the answer anew. */
  public PanelRun retrySeat(String id, String seat, ResumeOptions how) {
    return launcher.reopen(
        id,
        originOf(id),
        how,
        run -> {
          String letter =
              seat.equalsIgnoreCase(CallKey.CHAIR) ? CallKey.CHAIR : run.spec().letterOf(seat);
          if (Reopening.retryable(answered(run), letter).isEmpty()) {
            throw new InputException(
                run.spec().label(letter) + " lost nothing that can still be made good.");
          }
          return Reopening.retry(run, letter);
        });
  }

  /** One more round from the existing solutions, and a new answer. {@code fact} may be blank. */
  public PanelRun anotherRound(String id, String fact, ResumeOptions how) {
    return addRound(
        id, fact.isBlank() ? "" : launcher.userText(fact), "you asked for one more round", how);
  }

  /** Replaces one of the answer's assumptions. The analyses are not run again. */
  public PanelRun correct(String id, String assumption, String correction, ResumeOptions how) {
    String fact = Steering.correction(launcher.userText(assumption), launcher.userText(correction));
    return addRound(id, fact, "you corrected an assumption", how);
  }

  private PanelRun addRound(String id, String fact, String why, ResumeOptions how) {
    return launcher.reopen(
        id,
        fact.isEmpty() ? originOf(id) : Origin.USER,
        how,
        run -> {
          Stream<PanelEvent> added =
              fact.isEmpty()
                  ? Stream.empty()
                  : Stream.of(new PanelEvent.FactAdded(Instant.now(), fact, null));
          return Stream.concat(added, Reopening.addRound(answered(run), why).stream()).toList();
        });
  }

  /**
   * Answers the panel's questions, by their numbers from 1. A run that is going hears at once, a
   * stopped one goes on, and an answered one takes one more round.
   */
  public PanelRun answer(String id, Map<Integer, String> answers, Origin who, ResumeOptions how) {
    List<Framing.Question> asked = Steps.FRAME.of(archive.run(id)).questions();
    Map<String, String> given = new LinkedHashMap<>();
    new TreeMap<>(answers)
        .forEach(
            (number, answer) -> {
              if (number < 1 || number > asked.size()) {
                throw new InputException(
                    "%s has no question %d: the panel asked %s."
                        .formatted(id, number, Words.count(asked.size(), "question")));
              }
              given.put(asked.get(number - 1).text(), launcher.userText(answer));
            });
    if (given.isEmpty()) {
      throw new InputException("No question was answered: give each answer with its number.");
    }
    Optional<PanelRun> going = live(id).filter(run -> !run.result().isDone());
    if (going.isPresent()) {
      given.forEach(going.get()::answer);
      return going.get();
    }
    List<PanelEvent> facts =
        given.entrySet().stream()
            .<PanelEvent>map(
                each -> new PanelEvent.FactAdded(Instant.now(), each.getValue(), each.getKey()))
            .toList();
    return launcher.reopen(
        id,
        who == Origin.USER ? who : originOf(id),
        how,
        run ->
            run.status().isAnswered()
                ? Stream.concat(
                        facts.stream(), Reopening.addRound(run, "you answered the panel").stream())
                    .toList()
                : Reopening.resume(run, facts));
  }

  /**
   * Adds an expert, who analyses, reviews and votes like the others, and has the answer edited
   * anew. A run that is going starts its unfinished calls again.
   */
  public PanelRun seat(String id, String expert, ResumeOptions how) {
    ModelAccess models = launcher.setup().access();
    Expert named = expertToSeat(expert, models);
    PanelEvent.Seated seated = Reseating.added(archive.run(id).spec(), named, models);
    live(id)
        .ifPresent(
            run -> {
              run.stop();
              var _ = run.await();
            });
    return launcher.reopen(
        id,
        originOf(id),
        how,
        run ->
            Reopening.seat(
                run,
                Reseating.added(run.spec(), named, models),
                Solutions.analysisKey(seated.seat().letter())));
  }

  static Expert expertToSeat(String expert, ModelAccess models) {
    return new ExpertLibrary(models.settings().home())
        .catalog()
        .find(expert)
        .orElseThrow(
            () ->
                new InputException(
                    "There is no expert \"" + Words.excerpt(expert, 40) + "\" to seat."));
  }

  /** Puts a question to one expert. Its reply changes nothing in the result. */
  public PanelRun question(String id, String seat, String question, ResumeOptions how) {
    return launcher.reopen(
        id,
        Origin.USER,
        how,
        run ->
            Conversation.ask(
                answered(run), run.spec().letterOf(seat), launcher.userText(question), ""));
  }

  /**
   * One call, to the chair or to the first expert that the message mentions, which has read the
   * record. The answer stays as it is, and later panels hear what was said.
   *
   * @param passage the words that the message is about; it may be blank
   */
  public PanelRun reply(String id, String message, String passage, Origin who, ResumeOptions how) {
    String asked = launcher.userText(message);
    String about =
        passage.isBlank()
            ? ""
            : launcher.userText(Words.abridged(passage.strip(), LONGEST_PASSAGE));
    return launcher.reopen(
        id,
        who == Origin.USER ? who : originOf(id),
        how,
        run -> Conversation.ask(answered(run), addressee(run, message), asked, about));
  }

  /** Who would reply to {@code message}: a seat's letter, or the chair. */
  public String addressee(PanelState run, String message) {
    List<Expert> everyone =
        Stream.concat(
                run.spec().seats().stream().map(Seat::expert),
                new ExpertLibrary(launcher.setup().settings().home()).catalog().experts().stream())
            .toList();
    return Mentions.in(message, run.spec().seats().stream().map(Seat::expert).toList()).stream()
        .findFirst()
        .or(() -> Mentions.in(message, everyone).stream().findFirst())
        .map(run.spec()::letterOf)
        .orElse(CallKey.CHAIR);
  }

  /** The text of one of the answer's assumptions, by its number from 1. */
  public static String assumption(PanelState run, int number) {
    List<Notes.Assumption> all = Steps.NOTES.of(run.lastAnswered().orElse(run)).assumptions();
    if (number < 1 || number > all.size()) {
      throw new InputException(
          "%s has no assumption %d: its answer lists %s."
              .formatted(run.spec().id(), number, Words.count(all.size(), "assumption")));
    }
    return all.get(number - 1).text();
  }

  /** Has the answer judged blind against one call, and against that call's own edit. */
  public PanelRun judge(String id, ResumeOptions how) {
    return launcher.reopen(
        id,
        originOf(id),
        how,
        run ->
            Reopening.aside(
                answered(run), Steps.JUDGE, CallKey.CHAIR, AnswerText.unlabelled(run), ""));
  }

  /** Puts the same problem to one call of the chair's model. */
  public PanelRun compare(String id, ResumeOptions how) {
    return launcher.reopen(
        id,
        originOf(id),
        how,
        run -> Reopening.aside(answered(run), Steps.SINGLE, CallKey.CHAIR, "", ""));
  }

  /** Closes an open finding, with no model call. The reason stays on the record. */
  public PanelState dismiss(String id, String finding, String reason) {
    String why = launcher.userText(reason);
    return launcher.remark(
        id,
        run -> {
          if (run.findings().find(finding).filter(Finding::open).isEmpty()) {
            throw new InputException(
                id + " has no open finding " + Words.excerpt(finding, 20) + ".");
          }
          return new PanelEvent.Dismissed(Instant.now(), finding, why);
        });
  }

  List<String> questionsBefore(String id) {
    List<String> deciding =
        archive.before(id).stream().filter(turn -> !turn.gist().aside()).map(Entry::id).toList();
    return archive.recaps(archive.lengths(deciding)).stream().map(Recap::problem).toList();
  }

  static PanelState answered(PanelState run) {
    if (!run.status().isAnswered()) {
      throw new InputException(run.spec().id() + " has no answer yet: resume it first.");
    }
    return run;
  }

  private Origin originOf(String id) {
    return archive.entry(id).orElseThrow(() -> Archive.unknown(id)).origin();
  }
}
