package dev.consilium.cli;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.consilium.sessions.Decision;
import dev.consilium.sessions.Disposition;
import dev.consilium.support.Json;
import dev.consilium.support.Markdown;
import dev.consilium.support.Words;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code consult decisions}. */
@Command(
    name = "decisions",
    description = "List what was decided, and what is due for another look.")
final class DecisionsCommand implements Runnable {
  @Option(names = "--due", description = "Only those that are due for another look.")
  boolean due;

  @Option(names = "--json", description = "Print the list as JSON.")
  boolean json;

  private final Invocation invocation;

  DecisionsCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public void run() {
    List<Decision> found =
        invocation.consilium().decisions().list().stream()
            .filter(decision -> !due || decision.isDue())
            .toList();
    if (json) {
      invocation
          .terminal()
          .print(
              Json.MAPPER
                  .createArrayNode()
                  .addAll(found.stream().map(DecisionsCommand::json).toList()));
    } else if (found.isEmpty()) {
      invocation
          .terminal()
          .tell(due ? "No decision is due for another look." : "There are no decisions yet.");
    } else {
      // On a terminal the last lines are the ones in view.
      invocation
          .terminal()
          .show(
              Markdown.join(
                  (invocation.terminal().isRead() ? found.reversed() : found)
                      .stream()
                          .map(
                              each ->
                                  Markdown.join(
                                      heading(each),
                                      Markdown.bullets(
                                          each.entry().gist().unchecked().stream()
                                              .map(text -> "Unchecked: " + text)
                                              .toList())))));
    }
  }

  static String heading(Decision decision) {
    Disposition made = decision.disposition();
    String standing =
        Stream.of(
                StringUtils.capitalize(Words.lower(made.status()))
                    + (made.supersededBy().isEmpty() ? "" : " by " + made.supersededBy()),
                "" + decision.date(),
                made.deciders(),
                made.lookAgain() == null
                    ? ""
                    : (decision.isDue() ? "DUE for another look since " : "look again on ")
                        + made.lookAgain(),
                decision.entry().id())
            .filter(part -> !part.isEmpty())
            .collect(joining(" · "));
    return Markdown.join(
        "## " + Markdown.inline(decision.title()),
        Markdown.inline(decision.entry().gist().decision())
            + "\n*"
            + Markdown.inline(standing)
            + "*",
        Markdown.inline(made.note()));
  }

  private static ObjectNode json(Decision decision) {
    Disposition made = decision.disposition();
    ObjectNode json =
        Json.MAPPER
            .createObjectNode()
            .put("id", decision.entry().id())
            .put("session", decision.session().id())
            .put("title", decision.title())
            .put("decision", decision.entry().gist().decision())
            .put("status", Words.lower(made.status()))
            .put("date", decision.date().toString())
            .put("deciders", StringUtils.trimToNull(made.deciders()))
            .put("note", StringUtils.trimToNull(made.note()))
            .put("look_again", Objects.toString(made.lookAgain(), null))
            .put("due", decision.isDue())
            .put("supersedes", StringUtils.trimToNull(made.supersedes()))
            .put("superseded_by", StringUtils.trimToNull(made.supersededBy()));
    decision.entry().gist().unchecked().forEach(json.putArray("unchecked")::add);
    return json;
  }
}
