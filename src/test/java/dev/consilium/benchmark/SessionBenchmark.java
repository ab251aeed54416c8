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
import java.util.List;
import java.util.Map;
import java.util.Random;

/** One session that goes on for 160 turns, and what can be done with it early and late. */
final class SessionBenchmark {
  private static final int TURNS = 160;
  private static final int IDLE_MILLIS = 50;
  private static final int SAMPLE = 10;
  private static final List<Integer> REPORTED = List.of(20, 60, TURNS);
  private static final String NAME = "long";

  private SessionBenchmark() {}

  static void run(Path folder) throws Exception {
    Random random = new Random(5);
    try (FakeProvider provider = new FakeProvider()) {
      Bench.script(provider, "APPROVE");
      Map<String, String> environment = Bench.unlimited(provider.environment(folder, "anthropic"));
      try (Consilium consilium = Consilium.open(environment)) {
        List<Double> times = new ArrayList<>();
        List<Double> backups = new ArrayList<>();
        for (int turn = 1; turn <= TURNS; turn++) {
          PanelRequest request = PanelRequest.of(Bench.words(random, 400)).session(NAME);
          provider.forgetRequests();
          times.add(Bench.millis(() -> consilium.consult(request).await()));
          // The store is backed up once it is idle, which would otherwise delay the next turn.
          Thread.sleep(IDLE_MILLIS);
          backups.add(IDLE_MILLIS + Bench.millis(() -> consilium.sessions().list()));
          if (REPORTED.contains(turn)) {
            Bench.row(
                "API: turn " + turn,
                "%.0f ms and then %.0f ms for the backup, with prompts of %,d KB; the database has %,d KB a turn",
                Bench.median(times.subList(turn - SAMPLE, turn)),
                Bench.median(backups.subList(turn - SAMPLE, turn)),
                provider.asked("draft").getFirst().prompt().length() >> 10,
                Files.size(folder.resolve("sessions/consilium.mv.db")) / 1024 / turn);
          }
          if (turn == REPORTED.getFirst() || turn == TURNS) {
            afterwards(consilium, environment, " at turn " + turn);
          }
        }
      }
    }
  }

  private static void afterwards(Consilium consilium, Map<String, String> environment, String when)
      throws Exception {
    String id = consilium.sessions().named(NAME).getLast().id();
    Bench.time(
        "API: a reply" + when,
        () -> consilium.runs().reply(id, "Why?", "", Origin.USER, ResumeOptions.AS_BEFORE).await());
    Bench.time(
        "Command: a reply" + when,
        () -> Bench.run(environment, "ask", "--memory-session", NAME, "Why?"));
    Bench.time("API: the brief" + when, () -> consilium.report(id).text(Format.BRIEF));
    Bench.time(
        "Command: the decision record" + when,
        () -> Bench.run(environment, "export", id, "--format", "adr"));
    Bench.time("Command: decide" + when, () -> Bench.run(environment, "decide", NAME, "accepted"));
    Bench.time("Command: decisions" + when, () -> Bench.run(environment, "decisions"));
    Bench.time("Command: sent" + when, () -> Bench.run(environment, "sent", id));
  }
}
