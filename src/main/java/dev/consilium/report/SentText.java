package dev.consilium.report;

import static java.util.stream.Collectors.joining;

import dev.consilium.attachments.Excerpt;
import dev.consilium.panel.Evidence;
import dev.consilium.panel.Finding;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Readings;
import dev.consilium.panel.steps.Conversation;
import dev.consilium.repository.Codebase;
import dev.consilium.run.Material;
import dev.consilium.run.RunSpec;
import dev.consilium.support.Controls;
import dev.consilium.support.Markdown;
import dev.consilium.support.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Everything that a run took from this computer to a model, as Markdown. */
public record SentText(PanelState run) {
  /** {@code full} adds the text of all but the attachments. */
  public String of(String history, boolean full) {
    RunSpec spec = run.spec();
    Material material = spec.material();
    List<String> own =
        new ArrayList<>(
            List.of(
                "The problem (" + Words.count(spec.problem().length(), "character") + ")",
                "The briefs of "
                    + Words.list(
                        spec.seats().stream().map(seat -> seat.expert().label()).toList(), "and")
                    + ", and the names and fields of the other experts"));
    spec.userOptions().forEach(option -> own.add("The option “" + option + "”"));
    Map<String, String> texts = new LinkedHashMap<>();
    texts.put("The standing context", material.context());
    texts.put("The session's earlier turns", history);
    texts.put("The runs and rooms that the problem links to", material.linked());
    texts.put("The facts that you added", String.join("\n", run.steering().facts()));
    texts.put(
        "Your messages to the chair and the experts",
        Conversation.of(run).stream()
            .map(each -> (each.passage() + "\n" + each.message()).strip())
            .collect(joining("\n")));
    texts.put(
        "Your reasons for dismissing findings",
        run.findings().dismissed().stream().map(Finding::dismissal).collect(joining("\n")));
    material
        .repository()
        .ifPresent(
            codebase -> {
              texts.put("The map, which has the names of files and folders", codebase.map());
              texts.put(
                  "The titles of the decision records", String.join("\n", codebase.records()));
            });
    material
        .change()
        .ifPresent(
            change ->
                texts.put(
                    "The change, "
                        + change.title()
                        + ", of "
                        + Words.count(change.files().size(), "file"),
                    change.text()));
    texts.put(
        "The listings and counts that the panel asked for",
        new Evidence(run)
            .looks().values().stream()
                .flatMap(look -> look.lookups().stream())
                .filter(lookup -> !lookup.remark().isEmpty())
                .map(lookup -> lookup.request().describe() + "\n" + lookup.remark())
                .collect(joining("\n\n")));
    texts.values().removeIf(String::isEmpty);
    texts.forEach(
        (name, text) -> own.add(name + " (" + Words.count(text.length(), "character") + ")"));
    material
        .attachments()
        .forEach(each -> own.add("Attached: " + each.name() + " (" + each.summary() + ")"));
    return Markdown.join(
        "# What left this computer in " + spec.id(),
        "Credentials were masked first. Each model was also sent what the others wrote.",
        AnswerText.section("Where it went", Markdown.bullets(spec.routing().destinations())),
        AnswerText.section("What was sent", Markdown.bullets(own)),
        files(),
        full
            ? Markdown.join(
                Stream.concat(
                        Stream.concat(
                            Stream.of(Map.entry("The problem", spec.problem())),
                            texts.entrySet().stream()),
                        lines())
                    .map(
                        each ->
                            "## "
                                + Markdown.inline(each.getKey())
                                + "\n\n"
                                + each.getValue()
                                    .lines()
                                    .map(line -> "    " + Controls.removed(line))
                                    .collect(joining("\n"))))
            : "");
  }

  /** The section on the repository, if the run has one. */
  String files() {
    Evidence evidence = new Evidence(run);
    return run.spec()
        .material()
        .repository()
        .map(
            codebase ->
                AnswerText.section(
                    "Read from " + Markdown.inline(codebase.title()),
                    Markdown.join(
                        Markdown.bullets(
                            evidence.looks().values().stream()
                                .map(Readings::commit)
                                .filter(
                                    commit ->
                                        !commit.isEmpty() && !commit.equals(codebase.commit()))
                                .distinct()
                                .map(commit -> "Some of it was read later, over commit " + commit)
                                .toList()),
                        Markdown.table(
                            List.of("File", "Lines", "For"),
                            evidence.files().entrySet().stream()
                                .map(
                                    file ->
                                        List.of(
                                            Markdown.inline(file.getKey()),
                                            ranges(file.getValue()),
                                            readers(codebase, file.getKey())))))))
        .orElse("");
  }

  private static String ranges(List<Excerpt> parts) {
    return parts.getFirst().isWhole()
        ? "all " + parts.getFirst().total()
        : parts.stream().map(Excerpt::range).collect(joining(", "));
  }

  private String readers(Codebase codebase, String file) {
    Stream<String> asked =
        new Evidence(run)
            .looks().entrySet().stream()
                .filter(
                    look ->
                        look.getValue().excerpts().anyMatch(excerpt -> excerpt.file().equals(file)))
                .map(look -> Markdown.inline(run.spec().label(look.getKey().speaker())));
    return Stream.concat(
            codebase.shared().stream()
                .filter(excerpt -> excerpt.file().equals(file))
                .map(_ -> "Everyone"),
            asked)
        .distinct()
        .collect(joining(", "));
  }

  private Stream<Map.Entry<String, String>> lines() {
    return new Evidence(run)
        .files().entrySet().stream()
            .map(file -> Map.entry(file.getKey(), Excerpt.numbered(file.getValue())));
  }
}
