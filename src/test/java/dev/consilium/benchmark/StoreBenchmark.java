package dev.consilium.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.consilium.Consilium;
import dev.consilium.PanelRequest;
import dev.consilium.sessions.Session;
import dev.consilium.store.Crowd;
import dev.consilium.testing.FakeProvider;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Executors;

/** Launching, listing, searching and opening, with no stored runs and with 5,000. */
final class StoreBenchmark {
  private static final int RUNS = 5000;

  private StoreBenchmark() {}

  static void run(Path folder) throws Exception {
    try (FakeProvider provider = new FakeProvider()) {
      Bench.script(provider, "APPROVE");
      Path home = folder.resolve("home");
      Map<String, String> environment = Bench.unlimited(provider.environment(home, "anthropic"));
      launch("Launch to a usable window, no runs", environment);
      String wide;
      String usual;
      try (Consilium consilium = Consilium.open(environment)) {
        wide =
            consilium
                .consult(PanelRequest.of("Wide?").experts(Bench.everyone()))
                .await()
                .spec()
                .id();
        usual = consilium.consult(PanelRequest.of("Usual?")).await().spec().id();
      }
      Random random = new Random(3);
      Crowd.add(home, usual, RUNS, i -> Bench.words(random, 300) + " needle" + i);
      try (Consilium consilium = Consilium.open(environment)) {
        Bench.row(
            "Index 5,000 runs from nothing",
            "%.1f s",
            Bench.millis(() -> consilium.sessions().search("needle")) / 1000);
        Bench.time("API: list 5,000 runs", () -> consilium.sessions().list());
        Bench.time(
            "API: search for a rare word",
            () -> consilium.sessions().search("needle" + random.nextInt(RUNS)));
        Bench.time("API: search for a common word", () -> consilium.sessions().search("orders"));
        Bench.time("API: open a ten-expert run", () -> consilium.run(wide));
        Bench.time(
            "API: a whole run, 3 experts",
            () -> consilium.consult(PanelRequest.of("Shard?")).await());
        Session last = consilium.sessions().list().getLast();
        consilium.sessions().delete(last);
        Bench.row(
            "API: delete a session for good",
            "%.1f s",
            Bench.millis(Executors.callable(() -> consilium.sessions().purge(last))) / 1000);
      }
      Bench.row(
          "The database", "%d MB", Files.size(home.resolve("sessions/consilium.mv.db")) >> 20);
      Bench.time(
          "Command: sessions --search",
          () -> Bench.run(environment, "sessions", "--search", "needle4242"));
      launch("Launch to a usable window, 5,000 runs", environment);
    }
  }

  /** Until the window is mapped, with its composer. Polling would take time from the launch. */
  private static void launch(String measure, Map<String, String> environment) throws Exception {
    List<Double> times = new ArrayList<>();
    Process watcher =
        new ProcessBuilder("timeout", "120", "xev", "-root", "-event", "substructure").start();
    Iterator<String> mapped =
        watcher.inputReader(UTF_8).lines().filter(line -> line.startsWith("MapNotify")).iterator();
    for (int i = 0; i < 11; i++) {
      Thread.sleep(500);
      long began = System.nanoTime();
      Process window = Bench.command(environment).start();
      var _ = mapped.next();
      times.add((System.nanoTime() - began) / 1e6);
      window.destroy();
      window.waitFor();
    }
    watcher.destroy();
    Bench.row(measure, "%.0f ms", Bench.median(times));
  }
}
