package dev.consilium.models.embedded;

import static java.util.stream.Collectors.joining;

import de.kherud.llama.InferenceParameters;
import de.kherud.llama.LlamaIterator;
import de.kherud.llama.LlamaModel;
import de.kherud.llama.Pair;
import dev.consilium.models.Fault;
import dev.consilium.models.LanguageModel;
import dev.consilium.models.ModelFailure;
import dev.consilium.models.ModelTraits;
import dev.consilium.models.Prompt;
import dev.consilium.models.Usage;
import dev.consilium.settings.Setting;
import dev.consilium.support.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** A GGUF model run in this process. JSON replies are held to their schema by a grammar. */
final class EmbeddedModel implements LanguageModel {
  private static final String SYSTEM_SLOT = "@@system@@";
  private static final String USER_SLOT = "@@user@@";

  /** Text does not always split into the tokens that it was made from. */
  private static final int RECOUNT_MARGIN = 16;

  private final Path file;
  private final ModelTraits traits;
  private final Path paceRecord;

  EmbeddedModel(Path file, ModelTraits traits, Path paceRecord) {
    this.file = file;
    this.traits = traits;
    this.paceRecord = paceRecord;
  }

  /**
   * Native calls cannot be interrupted, so they run elsewhere and post what they have to report.
   */
  @Override
  public String complete(Prompt prompt, int outputLimit, Listener listener)
      throws InterruptedException {
    BlockingQueue<Consumer<Listener>> reports = new LinkedBlockingQueue<>();
    Future<String> reply =
        LlamaRuntime.THREAD.submit(() -> generate(prompt, outputLimit, reports::add));
    try {
      while (!reply.isDone() || !reports.isEmpty()) {
        Optional.ofNullable(reports.poll(20, TimeUnit.MILLISECONDS))
            .ifPresent(report -> report.accept(listener));
      }
      return reply.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof ModelFailure failure
          ? failure
          : new ModelFailure(
              Fault.REJECTED,
              "The local model failed (" + ExceptionUtils.getRootCauseMessage(e) + ").");
    } finally {
      reply.cancel(true);
    }
  }

  private String generate(Prompt prompt, int outputLimit, Consumer<Consumer<Listener>> report) {
    LlamaModel model = LlamaRuntime.model(file, traits.context());
    String text = render(model, prompt);
    int input = model.encode(text).length;
    int limit = Math.min(outputLimit, traits.context() - input - RECOUNT_MARGIN);
    if (limit < outputLimit / 2) {
      throw new ModelFailure(
          Fault.OVERFLOW,
          "The prompt's %s do not leave the local model room to answer in its context of %s. Send less material, or raise %s."
              .formatted(
                  Words.count(input, "token"), Words.number(traits.context()), Setting.CONTEXT));
    }
    StringBuilder reply = new StringBuilder();
    long began = System.nanoTime();
    long firstToken = 0;
    int pieces = 0;
    for (LlamaIterator tokens = model.generate(parameters(text, prompt, limit)).iterator();
        tokens.hasNext();
        pieces++) {
      String piece = tokens.next().text;
      if (pieces == 0) {
        firstToken = System.nanoTime();
        report.accept(Listener::opened);
      }
      reply.append(piece);
      report.accept(listener -> listener.text(piece));
      if (Thread.currentThread().isInterrupted() && tokens.hasNext()) {
        tokens.cancel();
      }
    }
    int output = Math.max(pieces - 1, model.encode(reply.toString()).length);
    report.accept(listener -> listener.used(new Usage(input, 0, 0, output, 0, false), 0));
    int fresh = input - prompt.sharedTokens();
    if (output > 30 && fresh > 100) {
      new Pace(fresh * 1e9 / (firstToken - began), output * 1e9 / (System.nanoTime() - firstToken))
          .save(paceRecord);
    }
    // The binding does not say why a reply ended, so one that fills its allowance counts as cut.
    if (output >= limit - RECOUNT_MARGIN) {
      throw new ModelFailure(
          Fault.TRUNCATED,
          "The local model ran on to its output limit. Try again, or use a larger model.");
    }
    if (reply.toString().isBlank()) {
      throw new ModelFailure(
          Fault.UNREADABLE,
          "The local model sent an empty reply. Try again, or use a larger model.");
    }
    return reply.toString().strip();
  }

  /** The text goes in after the template, whose native code mangles emoji. */
  private static String render(LlamaModel model, Prompt prompt) {
    String template =
        model.applyTemplate(
            new InferenceParameters("")
                .setMessages(SYSTEM_SLOT, List.of(new Pair<>("user", USER_SLOT))));
    String shared =
        prompt.shared().stream()
            .map(part -> part instanceof Prompt.Text text ? text.text() : "")
            .collect(joining("\n"));
    // A control token in the material would otherwise end the user's turn.
    String user =
        (shared + "\n" + String.join("\n", prompt.ownTexts()))
            .replaceAll("<(?=\\||/?s>|(start|end)_of_turn>)|\\[(?=/?INST])", "$0 ");
    return template.replace(SYSTEM_SLOT, prompt.system()).replace(USER_SLOT, user);
  }

  private static InferenceParameters parameters(String text, Prompt prompt, int limit) {
    InferenceParameters parameters =
        new InferenceParameters(text)
            // Keeps the shared prefix in memory from one call to the next.
            .setCachePrompt(true)
            .setNPredict(limit)
            .setTemperature(0.5f)
            .setRepeatLastN(256)
            .setFrequencyPenalty(0.3f);
    return prompt.schema() == null
        ? parameters
        : parameters.setGrammar(LlamaModel.jsonSchemaToGrammar(prompt.schema()));
  }
}
