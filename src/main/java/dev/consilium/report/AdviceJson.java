package dev.consilium.report;

import dev.consilium.panel.Finding;
import dev.consilium.panel.Notes;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.steps.Steps;
import dev.consilium.support.Words;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The fields of {@link RunJson} that stand beside the answer. These names are a promise to scripts.
 */
record AdviceJson(PanelState run) {
  record Change(
      String before,
      String after,
      @Nullable String reason,
      List<String> caughtBy,
      List<String> findings) {}

  record Question(int number, String question, String assumed) {}

  record Lack(String id, String reason) {}

  record Option(String name, @Nullable Double approval, List<Verdict> ratings) {}

  record Verdict(String expert, String verdict, String reason) {}

  record Case(String expert, @Nullable String option, String text) {}

  List<Change> changes() {
    return TrackedChange.of(run).stream()
        .map(
            change ->
                new Change(
                    change.piece().before(),
                    change.piece().after(),
                    StringUtils.trimToNull(change.reason()),
                    change.caughtBy().stream()
                        .map(
                            speaker ->
                                speaker.equals(Notes.USER) ? speaker : run.spec().name(speaker))
                        .toList(),
                    change.findings().stream().map(Finding::id).toList()))
        .toList();
  }

  List<Question> openQuestions() {

    return Steps.FRAME.openQuestions(run).stream()
        .map(open -> new Question(Steps.FRAME.of(run).number(open), open.text(), open.assumed()))
        .toList();
  }

  @Nullable Lack missingExpert() {
    return Steps.FRAME
        .missingExpert(run)
        .map(id -> new Lack(id, Steps.FRAME.of(run).whyMissing()))
        .orElse(null);
  }

  List<Option> options() {
    return Steps.RATE.options(run).stream()
        .map(
            option ->
                new Option(
                    option.name(),
                    option.ratings().isEmpty() ? null : option.score().mean(),
                    option.ratings().entrySet().stream()
                        .map(
                            by ->
                                new Verdict(
                                    run.spec().name(by.getKey()),
                                    by.getValue().verdict().name(),
                                    by.getValue().reason()))
                        .toList()))
        .toList();
  }

  List<Case> cases() {
    return Steps.CHALLENGE.argued(run).entrySet().stream()
        .map(
            each ->
                new Case(
                    run.spec().name(each.getKey().call().speaker()),
                    StringUtils.trimToNull(each.getKey().option()),
                    each.getValue()))
        .toList();
  }

  List<Verdict> signOff() {
    return run.deliberation().lastRound().seats().stream()
        .flatMap(
            seat ->
                Steps.SIGNOFF
                    .of(run, seat)
                    .map(
                        vote ->
                            new Verdict(
                                run.spec().name(seat), vote.verdict().name(), vote.reason()))
                    .stream())
        .toList();
  }

  Map<String, String> reasoning() {
    return Steps.NOTES.of(run).sections().entrySet().stream()
        .collect(
            Collectors.toMap(
                section -> Words.lower(section.getKey()),
                Map.Entry::getValue,
                (first, _) -> first,
                TreeMap::new));
  }

  /** The parts that the notes lack. */
  List<String> missing() {
    Notes notes = Steps.NOTES.of(run);
    return Stream.concat(
            Arrays.stream(Notes.Section.values())
                .filter(section -> notes.section(section).isEmpty())
                .map(Words::lower),
            Stream.of("assumptions").filter(_ -> notes.assumptions().isEmpty()))
        .toList();
  }

  List<String> leftOut() {
    return Steps.NOTES.of(run).points().stream()
        .filter(point -> !point.leftOut().isEmpty())
        .flatMap(point -> point.findings().stream())
        .filter(id -> run.findings().find(id).orElseThrow().dismissal().isEmpty())
        .toList();
  }
}
