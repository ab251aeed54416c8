package dev.consilium.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;

import dev.consilium.Consilium;
import dev.consilium.PanelRequest;
import dev.consilium.ResumeOptions;
import dev.consilium.Sessions;
import dev.consilium.panel.PanelState;
import dev.consilium.report.Format;
import dev.consilium.sessions.Entry;
import dev.consilium.sessions.Session;
import dev.consilium.support.InputException;
import dev.consilium.testing.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Damage any block, do any one thing that a user might, restore, and compare. */
class AnyDamageTest extends WithStore {
  private enum Fault {
    ZEROS,
    NOISE,
    ONE_BIT,
    CUT_OFF
  }

  private enum Deed {
    LIST,
    SEARCH,
    EXPORT,
    CONSULT,
    FOLLOW_UP,
    QUESTION,
    RENAME,
    PIN,
    DELETE,
    TIDY
  }

  private String firstRun;

  @Test
  void nothingIsLost() throws IOException {
    trials(1, 10);
  }

  @Test
  @Tag("soak")
  @Timeout(value = 30, unit = TimeUnit.MINUTES)
  void nothingIsLostInManyTrials() throws IOException {
    trials(2, 200);
  }

  private void trials(long seed, int count) throws IOException {
    // The limits outlive the store, so they count every trial.
    environment.put("CONSULT_MAX_PER_HOUR", "999");
    environment.put("CONSULT_MAX_PER_DAY", "999");
    firstRun = turn("alpha", "About quokkas", "Feed the numbat.");
    turn("beta", "About wombats", "Visit Rottnest.");
    command("ask", "@cloud a room");
    turn("alpha", "And then?", "Wait 30 days.");
    addFourEarlierDays();
    Path sessions = home.resolve("sessions");
    Path asUsed = files.resolve("used");
    FileUtils.copyDirectory(sessions.toFile(), asUsed.toFile());
    // Most blocks of a file in use are dead, and nearly none of a compacted one.
    compact();
    Path compacted = files.resolve("compacted");
    FileUtils.copyDirectory(sessions.toFile(), compacted.toFile());
    Map<String, String> before;
    try (Consilium consilium = Consilium.open(environment)) {
      before = contents(consilium);
    }

    Random random = new Random(seed);
    int noticed = 0;
    List<Throwable> failures = new ArrayList<>();
    for (int trial = 0; trial < count; trial++) {
      FileUtils.deleteDirectory(sessions.toFile());
      FileUtils.copyDirectory(
          (random.nextInt(4) == 0 ? asUsed : compacted).toFile(), sessions.toFile());
      Deed deed = Deed.values()[trial % Deed.values().length];
      String what = "trial " + trial + ": " + harm(random) + ", then " + deed;
      try {
        noticed += doThenRestore(deed, new TreeMap<>(before)) ? 1 : 0;
      } catch (RuntimeException | AssertionError e) {
        failures.add(new AssertionError(what + ": " + e, e));
      }
    }
    System.out.println(noticed + " of " + count + " trials hit something in use");
    assertAll(
        failures.stream()
            .map(
                failure ->
                    () -> {
                      throw failure;
                    }));
    assertThat(noticed).isGreaterThan(count / 4);
  }

  private String harm(Random random) throws IOException {
    byte[] bytes = Files.readAllBytes(database());
    Fault fault = Fault.values()[random.nextInt(Fault.values().length)];
    int start = ((int) (random.nextDouble() * bytes.length / Harm.BLOCK)) * Harm.BLOCK;
    Random noise = new Random(random.nextLong());
    switch (fault) {
      case ZEROS -> Arrays.fill(bytes, start, start + Harm.BLOCK, (byte) 0);
      case NOISE -> {
        byte[] block = new byte[Harm.BLOCK];
        noise.nextBytes(block);
        System.arraycopy(block, 0, bytes, start, block.length);
      }
      case ONE_BIT -> bytes[start + noise.nextInt(Harm.BLOCK)] ^= (byte) (1 << noise.nextInt(8));
      case CUT_OFF -> bytes = Arrays.copyOf(bytes, start);
    }
    Files.write(database(), bytes);
    boolean unseen = random.nextBoolean() && fault != Fault.CUT_OFF;
    if (unseen) {
      reseal();
    }
    return fault + " at " + start + (unseen ? ", unseen" : "");
  }

  /** Returns whether there was anything to restore. */
  private boolean doThenRestore(Deed deed, Map<String, String> expected) throws IOException {
    List<String> deletedWords = new ArrayList<>();
    try (Consilium consilium = Consilium.open(environment)) {
      perform(deed, consilium, expected, deletedWords);
    } catch (InputException e) {
      assertThat(e).hasMessageMatching("Nothing is stored as.*|.* lost just now.*");
    }
    boolean restored = command("restore").status() == 0;

    try (Consilium consilium = Consilium.open(environment)) {
      Map<String, String> found = contents(consilium);
      assertThat(expected)
          .containsKeys(
              found.keySet().stream()
                  .filter(key -> !key.endsWith(" is in"))
                  .toArray(String[]::new));
      expected.forEach((key, value) -> assertThat(found.get(key)).as(key).isEqualTo(value));
      assertThat(consilium.sessions().damage()).isEmpty();
      assertThat(consilium.spending().lastDay()).isGreaterThanOrEqualTo(4);
    }
    assertThat(backups()).hasSize(5);
    ReadBack.whole(new DatabaseFile(backups().getLast()));
    for (String deleted : deletedWords) {
      assertThat(Samples.holding(home, deleted)).isEmpty();
    }
    return restored;
  }

  /** What it changes, it changes in {@code expected} too. */
  private void perform(
      Deed deed, Consilium consilium, Map<String, String> expected, List<String> deletedWords) {
    Sessions sessions = consilium.sessions();
    switch (deed) {
      case LIST -> sessions.list();
      case SEARCH -> sessions.search("numbat");
      case TIDY -> sessions.tidy();
      case EXPORT -> assertThat(report(consilium, firstRun)).isEqualTo(expected.get(firstRun));
      case CONSULT, FOLLOW_UP -> {
        PanelRequest request = PanelRequest.of("New?").experts("essentials");
        PanelState run =
            consilium.consult(deed == Deed.CONSULT ? request : request.session("alpha")).await();
        expected.put(run.spec().id(), consilium.report(run).text(Format.JSON));
        if (run.spec().material().followsOn()) {
          expected.put(run.spec().id() + " is in", expected.get(firstRun + " is in"));
        }
      }
      case QUESTION -> {
        PanelState run =
            consilium.runs().question(firstRun, "backend", "Why?", ResumeOptions.AS_BEFORE).await();
        expected.put(firstRun, consilium.report(run).text(Format.JSON));
      }
      case RENAME, PIN, DELETE -> {
        Session beta = sessions.get("beta");
        String id = beta.latest().id();
        if (deed == Deed.DELETE) {
          sessions.delete(beta);
          expected.keySet().removeIf(key -> key.startsWith(id));
          deletedWords.addAll(List.of("wombats", "Rottnest"));
          return;
        }
        if (deed == Deed.PIN) {
          sessions.pin(beta, true);
        } else {
          sessions.rename(beta, "gamma");
        }
        expected.put(id + " is in", beta.id() + (deed == Deed.PIN ? " beta pinned" : " gamma"));
      }
    }
  }

  private static String report(Consilium consilium, String id) {
    return consilium.report(id).text(Format.JSON);
  }

  private static String place(Session session) {
    return session.id() + " " + session.title() + (session.pinned() ? " pinned" : "");
  }

  private static Map<String, String> contents(Consilium consilium) {
    Map<String, String> contents = new TreeMap<>();
    for (Session session : consilium.sessions().list()) {
      for (Entry entry : consilium.sessions().entries(session)) {
        contents.put(entry.id(), report(consilium, entry.id()));
        contents.put(entry.id() + " is in", place(session));
      }
    }
    return contents;
  }
}
