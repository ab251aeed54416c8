package dev.consilium.panel.steps;

import static java.util.Objects.requireNonNullElse;

import dev.consilium.models.ModelRef;
import dev.consilium.panel.Framing;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.panel.Step;
import dev.consilium.run.Agenda;
import dev.consilium.run.CallKey;
import dev.consilium.run.Material;
import dev.consilium.run.Progress;
import dev.consilium.run.RunSpec;
import dev.consilium.support.Words;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A cheap first look: a title, the options, questions for the user, and whom the panel lacks. */
public final class Frame extends Step {
  private static final int MOST_QUESTIONS = 3;
  private static final int LONGEST_TITLE = 90;
  private static final int LONGEST_QUESTION = 500;

  Frame() {
    super("frame", Progress.Phase.ANALYSE, ReplyForm.JSON, 200);
  }

  public Framing of(PanelState run) {
    return calls(run)
        .flatMap(call -> run.reply(call, Framing.class).stream())
        .findFirst()
        .orElse(Framing.NONE);
  }

  /** The user's options, or else those that the question names. */
  public List<String> options(PanelState run) {
    List<String> given = run.spec().userOptions();
    return given.isEmpty() ? of(run).options() : given;
  }

  /** Those that the user has not answered. */
  public List<Framing.Question> openQuestions(PanelState run) {
    return of(run).questions().stream()
        .filter(question -> !run.steering().answers().containsKey(question.text()))
        .toList();
  }

  /** The id of an expert whom the panel still lacks. */
  public Optional<String> missingExpert(PanelState run) {
    return Optional.of(of(run).missingExpert())
        .filter(
            id ->
                !id.isEmpty()
                    && run.spec().seats().stream()
                        .noneMatch(seat -> seat.expert().id().equals(id)));
  }

  static Agenda agenda(PanelState run) {
    return requireNonNullElse(run.spec().agenda(), new Agenda(List.of(), Map.of(), false));
  }

  @Override
  public Stream<CallKey> calls(PanelState run) {
    return Steps.DRAFT
        .calls(run)
        .filter(_ -> !agenda(run).lean())
        .map(_ -> new CallKey(1, 1, name(), CallKey.CHAIR, "", 1));
  }

  @Override
  public ModelRef model(RunSpec spec, CallKey call) {
    return spec.seats().getFirst().model();
  }

  @Override
  public List<String> fields(Material material) {
    return Stream.concat(
            Stream.of("summary", "options", "questions", "missing_expert", "why_missing"),
            Stream.of("decides").filter(_ -> material.followsOn()))
        .toList();
  }

  @Override
  public Map<String, Object> values(PanelState run, CallKey call, int longestQuote) {
    return Map.of(
        "followsOn",
        run.spec().material().followsOn(),
        "seated",
        run.spec().seats().stream()
            .map(seat -> seat.expert().title() + " (" + seat.expert().domain() + ")")
            .toList(),
        "bench",
        new TreeMap<>(agenda(run).bench())
            .entrySet().stream()
                .map(expert -> expert.getKey() + ": " + expert.getValue())
                .toList());
  }

  @Override
  public Reply read(PanelState run, CallKey call, String text) {
    ReplyReader reply = new ReplyReader(run, call, text);
    String missing = reply.optionalText("missing_expert").toLowerCase(Locale.ROOT);
    boolean lacks = agenda(run).bench().containsKey(missing);
    List<Framing.Question> questions =
        reply
            .items("questions")
            .map(
                each ->
                    new Framing.Question(
                        Words.excerpt(ReplyReader.text(each, "text"), LONGEST_QUESTION),
                        Words.line(ReplyReader.text(each, "assumed"))))
            .filter(question -> ReplyReader.hasWords(question.text()))
            .distinct()
            .limit(MOST_QUESTIONS)
            .toList();
    return new Framing(
        Words.excerpt(reply.text("summary"), LONGEST_TITLE),
        named(run, reply),
        questions,
        lacks ? missing : "",
        lacks ? Words.line(reply.optionalText("why_missing")) : "",
        run.spec().material().followsOn() && !reply.flagOr("decides", true));
  }

  /** An option counts only if the user's own words name it, and one alone is no choice. */
  private static List<String> named(PanelState run, ReplyReader reply) {
    String problem = letters(run.spec().problem());
    List<String> options =
        reply
            .items("options")
            .filter(
                option -> {
                  String quoted = letters(ReplyReader.text(option, "quote"));
                  return !quoted.isEmpty() && problem.contains(quoted);
                })
            .map(option -> Words.excerpt(ReplyReader.text(option, "name"), Agenda.LONGEST_OPTION))
            .filter(ReplyReader::hasWords)
            .distinct()
            .limit(Agenda.MOST_OPTIONS)
            .toList();
    return options.size() < 2 ? List.of() : options;
  }

  private static String letters(String text) {
    return text.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
  }

  @Override
  public Reply sample(PanelState run, boolean agrees) {
    return Framing.NONE;
  }

  @Override
  public int usualQuote(Material material) {
    return 80;
  }

  @Override
  public String noun() {
    return "first look";
  }

  @Override
  public String ifLost(PanelState run, CallKey call) {
    return ", so the panel asked no questions";
  }
}
