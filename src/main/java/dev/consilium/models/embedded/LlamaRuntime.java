package dev.consilium.models.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.kherud.llama.LlamaModel;
import de.kherud.llama.ModelParameters;
import de.kherud.llama.args.LogFormat;
import dev.consilium.models.Fault;
import dev.consilium.models.ModelFailure;
import dev.consilium.support.Words;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** llama.cpp in this process: one model in memory, used from one platform thread. */
final class LlamaRuntime {
  static final ExecutorService THREAD =
      Executors.newSingleThreadExecutor(
          Thread.ofPlatform().name("embedded-model").daemon().factory());

  private record Loaded(Path file, int context, LlamaModel model) {}

  private static @Nullable Loaded loaded;
  private static boolean started;

  private LlamaRuntime() {}

  /** Call on {@link #THREAD}. */
  static LlamaModel model(Path file, int context) {
    if (loaded != null && loaded.file().equals(file) && loaded.context() == context) {
      return loaded.model();
    }
    try {
      if (!started) {
        start();
        started = true;
      }
      if (loaded != null) {
        // Forgotten first, since the next may fail to load.
        LlamaModel previous = loaded.model();
        loaded = null;
        previous.close();
      }
      int threads = threads();
      ModelParameters parameters =
          new ModelParameters()
              .setModel(file.toString())
              .setCtxSize(context)
              .setThreads(threads)
              .setThreadsBatch(threads)
              // Shifting would silently forget the start of the prompt.
              .disableContextShift()
              .skipWarmup()
              .disableLog();
      loaded = new Loaded(file, context, new LlamaModel(parameters));
      return loaded.model();
    } catch (RuntimeException e) {
      throw new ModelFailure(
          Fault.UNKNOWN_MODEL,
          "The embedded engine could not load "
              + file
              + ". It is damaged, too large for this computer, or of a kind"
              + " newer than the engine: choose another "
              + LocalModel.SETTING
              + ", or serve it with Ollama.");
    } catch (LinkageError | IOException e) {
      throw new ModelFailure(
          Fault.REJECTED,
          "The embedded engine does not run on this computer ("
              + Words.excerpt("" + e.getMessage(), 160)
              + "). Use Ollama instead.");
    }
  }

  /** Large machines count each core twice, and llama.cpp slows down when it shares one. */
  private static int threads() {
    int processors = Runtime.getRuntime().availableProcessors();
    return processors <= 4 ? processors : Math.max(4, processors / 2);
  }

  private static void start() throws IOException {
    // By default the library unpacks to a fixed name in the shared temporary folder.
    File folder = Files.createTempDirectory("consilium-engine").toFile();
    folder.deleteOnExit();
    System.setProperty("de.kherud.llama.tmpdir", folder.toString());
    PrintStream out = System.out;
    System.setOut(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8));
    try {
      LlamaModel.setLogger(LogFormat.TEXT, (_, _) -> {});
    } finally {
      System.setOut(out);
    }
  }
}
