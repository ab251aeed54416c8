package dev.consilium.benchmark;

import dev.consilium.Consilium;
import dev.consilium.PanelRequest;
import dev.consilium.ResumeOptions;
import dev.consilium.report.Format;
import dev.consilium.sessions.Origin;
import dev.consilium.testing.FakeProvider;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.h2.mvstore.MVStoreTool;

/**
 * Sessions of three lengths, each in a store of its own. They are timed by turns, so that a slow
 * spell of the machine falls on all alike.
 */
final class SessionBenchmark implements AutoCloseable {
  private static final List<Integer> LENGTHS = List.of(20, 60, 160);
  private static final int IDLE_MILLIS = 50;
  private static final int TURNS_TIMED = 10;
  private static final int REPEATS = 5;
  private static final String NAME = "long";

  private final Random random = new Random(5);
  private final FakeProvider provider = new FakeProvider();
  private final Path home;
  private final Map<String, String> environment;
  private final Consilium consilium;
  private String latest = "";

  private interface Work {
    Object on(SessionBenchmark session) throws Exception;
  }

  private SessionBenchmark(Path home) throws Exception {
    this.home = home;
    Bench.script(provider, "APPROVE");
    environment = Bench.unlimited(provider.environment(home, "anthropic"));
    consilium = Consilium.open(environment);
  }

  static void run(Path folder) throws Exception {
    List<SessionBenchmark> all = new ArrayList<>();
    try {
      for (int length : LENGTHS) {
        all.add(new SessionBenchmark(folder.resolve("turns-" + length)));
        for (int turn = TURNS_TIMED; turn < length; turn++) {
          var _ = all.getLast().turn();
        }
      }
      Bench.row("Turns", "%s", LENGTHS);
      compare("API: a turn", all, TURNS_TIMED, SessionBenchmark::turn);
      for (SessionBenchmark session : all) {
        session.reportSizes();
      }
      afterwards(all);
    } finally {
      all.forEach(SessionBenchmark::close);
    }
  }

  private String turn() {
    provider.forgetRequests();
    latest =
        consilium
            .consult(PanelRequest.of(Bench.words(random, 400)).session(NAME))
            .await()
            .spec()
            .id();
    return latest;
  }

  private void reportSizes() throws Exception {
    int turns = consilium.sessions().named(NAME).size();
    Thread.sleep(IDLE_MILLIS);
    Path file = home.resolve("sessions/consilium.mv.db");
    Path compacted = Files.copy(file, home.resolve("compacted.mv.db"));
    MVStoreTool.compact(compacted.toString(), false);
    Bench.row(
        "At turn " + turns,
        "a prompt has %,d KB, and the database %,d KB a turn, of which %,d KB are in use",
        provider.asked("draft").getFirst().prompt().length() >> 10,
        Files.size(file) / 1024 / turns,
        Files.size(compacted) / 1024 / turns);
  }

  private static void afterwards(List<SessionBenchmark> all) throws Exception {
    Map<String, Work> works = new LinkedHashMap<>();
    works.put(
        "API: a reply",
        s ->
            s.consilium
                .runs()
                .reply(s.latest, "Why?", "", Origin.USER, ResumeOptions.AS_BEFORE)
                .await());
    works.put("API: the brief", s -> s.consilium.report(s.latest).text(Format.BRIEF));
    works.put("Command: a reply", s -> s.command("ask", "--memory-session", NAME, "Why?"));
    works.put(
        "Command: the decision record", s -> s.command("export", s.latest, "--format", "adr"));
    works.put("Command: decide", s -> s.command("decide", NAME, "accepted"));
    works.put("Command: decisions", s -> s.command("decisions"));
    works.put("Command: sent", s -> s.command("sent", s.latest));
    for (Map.Entry<String, Work> work : works.entrySet()) {
      compare(work.getKey(), all, REPEATS, work.getValue());
    }
  }

  private int command(String... arguments) throws Exception {
    return Bench.run(environment, arguments);
  }

  private static void compare(String measure, List<SessionBenchmark> all, int repeats, Work work)
      throws Exception {
    Map<SessionBenchmark, List<Double>> times = new LinkedHashMap<>();
    Map<SessionBenchmark, List<Double>> waits = new LinkedHashMap<>();
    for (int i = 0; i < repeats; i++) {
      for (SessionBenchmark session : all) {
        times
            .computeIfAbsent(session, _ -> new ArrayList<>())
            .add(Bench.millis(() -> work.on(session)));
        waits
            .computeIfAbsent(session, _ -> new ArrayList<>())
            .add(Bench.millis(session::awaitBackup));
      }
    }
    Bench.row(
        measure, "%s ms; until the store is free again, %s ms", medians(times), medians(waits));
  }

  /** The store is backed up once it is idle, which would otherwise count against what follows. */
  private Object awaitBackup() throws InterruptedException {
    Thread.sleep(IDLE_MILLIS);
    return consilium.sessions().entry(latest);
  }

  private static List<Long> medians(Map<SessionBenchmark, List<Double>> times) {
    return times.values().stream().map(each -> Math.round(Bench.median(each))).toList();
  }

  @Override
  public void close() {
    consilium.close();
    provider.close();
  }
}
