package dev.consilium.cli;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.consilium.Sessions;
import dev.consilium.sessions.Entry;
import dev.consilium.sessions.Session;
import dev.consilium.support.Json;
import dev.consilium.support.Words;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code consult sessions}. */
@Command(name = "sessions", description = "List, search, rename, pin or delete sessions.")
final class SessionsCommand implements Runnable {
  private static final DateTimeFormatter WHEN =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm", Locale.ROOT);

  private static final int SNIPPETS = 10;

  @Option(
      names = "--search",
      paramLabel = "WORDS",
      description = "Only sessions in which all of these were said.")
  @Nullable String words;

  @Option(names = "--json", description = "Print the list as JSON.")
  boolean json;

  private final Invocation invocation;

  SessionsCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  private Sessions sessions() {
    return invocation.consilium().sessions();
  }

  @Override
  public void run() {
    List<Session> found = words == null ? sessions().list() : sessions().search(words);
    Map<String, List<Entry>> entries =
        sessions().entries().reversed().stream().collect(Collectors.groupingBy(Entry::session));
    if (json) {
      ArrayNode list = Json.MAPPER.createArrayNode();
      found.forEach(
          session ->
              list.addObject()
                  .put("id", session.id())
                  .put("title", session.title())
                  .put("pinned", session.pinned())
                  .set("entries", json(entries.getOrDefault(session.id(), List.of()))));
      invocation.terminal().print(list);
    } else if (found.isEmpty()) {
      // After damage, the offer to restore says why there are none.
      if (sessions().damage().isEmpty()) {
        invocation
            .terminal()
            .tell(words == null ? "There are no sessions yet." : "No session matches.");
      }
    } else {
      invocation
          .terminal()
          .list(
              found.stream()
                  .map(
                      session ->
                          text(session, entries.getOrDefault(session.id(), List.of()))
                              + match(session, found))
                  .collect(joining("\n")));
    }
  }

  /** Each takes a reading of its whole run, so only the first few have one. */
  private String match(Session session, List<Session> found) {
    return words == null || found.stream().limit(SNIPPETS).noneMatch(session::equals)
        ? ""
        : sessions()
            .snippet(session.latest(), words)
            .map(snippet -> "\n  “" + snippet.text() + "”")
            .orElse("");
  }

  private static ArrayNode json(List<Entry> entries) {
    ArrayNode list = Json.MAPPER.createArrayNode();
    entries.forEach(
        entry ->
            list.addObject()
                .put("id", entry.id())
                .put("title", entry.title())
                .put("status", Words.lower(entry.status()))
                .put("outcome", entry.headline())
                .put("decision", StringUtils.trimToNull(entry.gist().decision()))
                .put("started_at", entry.startedAt().toString()));
    return list;
  }

  private static String text(Session session, List<Entry> entries) {
    return session.id()
        + "  "
        + session.title()
        + (session.pinned() ? " (pinned)" : "")
        + "\n"
        + entries.stream().map(SessionsCommand::text).collect(joining("\n"));
  }

  private static String text(Entry entry) {
    String decision = entry.gist().decision();
    return Listings.columns(
            List.of(
                List.of(
                    entry.id(),
                    WHEN.format(entry.startedAt().atZone(ZoneId.systemDefault())),
                    entry.headline(),
                    Words.excerpt(entry.title(), 50))))
        + (decision.isEmpty() ? "" : "\n    → " + Words.excerpt(decision, 120));
  }

  @Command(description = "Give a session a new name.")
  void rename(
      @Parameters(paramLabel = "SESSION") String session,
      @Parameters(paramLabel = "NAME") String name) {
    sessions().rename(sessions().get(session), name);
  }

  @Command(description = "Keep a session at the top of the list.")
  void pin(@Parameters(paramLabel = "SESSION") String session) {
    sessions().pin(sessions().get(session), true);
  }

  @Command(description = "Undo pin.")
  void unpin(@Parameters(paramLabel = "SESSION") String session) {
    sessions().pin(sessions().get(session), false);
  }

  @Command(description = "Delete a session for good, with its attachments. There is no undo here.")
  void delete(@Parameters(paramLabel = "SESSION") String name) {
    Session session = sessions().get(name);
    sessions().delete(session);
    sessions().purge(session);
    invocation.terminal().tell("Deleted \"" + session.title() + "\".");
  }
}
