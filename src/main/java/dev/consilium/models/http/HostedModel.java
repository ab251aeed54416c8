package dev.consilium.models.http;

import static java.util.Objects.requireNonNullElse;

import dev.consilium.models.Fault;
import dev.consilium.models.LanguageModel;
import dev.consilium.models.ModelCatalog;
import dev.consilium.models.ModelFailure;
import dev.consilium.models.ModelRef;
import dev.consilium.models.Prompt;
import dev.consilium.models.Usage;
import dev.consilium.settings.Setting;
import dev.consilium.settings.Settings;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;

/**
 * A model behind HTTP, streamed on the calling thread. What its server shows goes to {@code
 * lessons}.
 */
final class HostedModel implements LanguageModel {
  /**
   * Each call holds several copies of its request, so ninety with a large PDF would fill the heap.
   */
  private static final int REQUEST_MEGABYTES =
      (int) Math.min(256, (Runtime.getRuntime().maxMemory() >> 20) / 12);

  private static final Semaphore REQUEST_MEMORY = new Semaphore(REQUEST_MEGABYTES);

  private static final int FASTEST_TOKENS_A_SECOND = 1000;

  /** The library only writes the request. */
  private static final StreamingChatResponseHandler UNHEARD =
      new StreamingChatResponseHandler() {
        @Override
        public void onCompleteResponse(ChatResponse response) {}

        @Override
        public void onError(Throwable error) {}
      };

  private final Dialect.Target target;
  private final Network network;
  private final Diagnosis diagnosis;
  private final Duration silence;

  private final Consumer<Lesson> lessons;

  HostedModel(Dialect.Target target, Network network, Settings settings, Consumer<Lesson> lessons) {
    this.lessons = lessons;
    this.target = target;
    this.network = network;
    diagnosis = new Diagnosis(target.endpoint(), target.model(), settings);
    silence = settings.get(Setting.STALL);
  }

  @Override
  public String complete(Prompt asked, int mostOutput, Listener listener)
      throws InterruptedException {
    Prompt prompt = target.takesSchema() ? asked : asked.withSchemaInTask();
    int outputLimit = Math.min(mostOutput, target.traits().outputLimit(prompt.tokens()));
    Dialect dialect = target.endpoint().dialect();
    Collector reply = new Collector(dialect, listener);
    StreamingClient client =
        new StreamingClient(
            network, silence, diagnosis, reply, body -> Requests.finished(dialect, target, body));
    int megabytes = (int) Math.min(REQUEST_MEGABYTES, prompt.sharedCharacters() >> 20);
    REQUEST_MEMORY.acquire(megabytes);
    long sent = System.nanoTime();
    try {
      dialect
          .model(target, prompt, outputLimit, client)
          .chat(Requests.messages(dialect, target, prompt), UNHEARD);
    } finally {
      REQUEST_MEMORY.release(megabytes);
    }

    Optional<Lesson> lesson =
        client
            .refusal()
            .flatMap(
                refusal ->
                    refusal.lesson(
                        new Refusal.Request(target, prompt, outputLimit, client.sent())));
    if (client.billable() && lesson.isEmpty()) {
      Usage usage = reply.usage(prompt);
      long room = usage.estimated() ? Math.max(0, outputLimit - usage.output()) : 0;
      long byTime = reply.silenceSince(sent).toMillis() * FASTEST_TOKENS_A_SECOND / 1000;
      cost(dialect, usage).ifPresent(listener::priced);
      listener.used(usage, wasAbandoned(client, reply, dialect) ? room : Math.min(room, byTime));
    }
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    lesson.ifPresent(this::adapt);
    if (client.failure().isPresent()) {
      throw client.failure().get();
    }
    Fault fault =
        dialect.stopReason == null ? Fault.BROKEN_STREAM : dialect.faultOf(dialect.stopReason);
    if (fault == null && dialect.stopWasInferred && reply.usage(prompt).output() >= outputLimit) {
      fault = Fault.TRUNCATED;
    }
    noteReasoning(reply, fault == Fault.TRUNCATED);
    if (fault != null) {
      throw diagnosis.of(fault, requireNonNullElse(dialect.stopReason, ""));
    }
    if (reply.lostText()) {
      throw diagnosis.of(Fault.BROKEN_STREAM, "part of it was malformed");
    }
    String text = reply.reply(prompt.schema() != null && target.takesSchema());
    if (text.isEmpty()) {
      throw diagnosis.of(Fault.UNREADABLE, "");
    }
    return diagnosis.settings().redact(text);
  }

  private void adapt(Lesson lesson) {
    lessons.accept(lesson);
    throw new ModelFailure(
        Fault.ADAPTED, target.endpoint().title() + " wants the request in another form.");
  }

  /**
   * As the server reports it, or else by the known model that answered to a name of the user's own.
   */
  private Optional<Double> cost(Dialect dialect, Usage usage) {
    // A proxy reports zero for a model whose price it does not know.
    if (dialect.cost != null && dialect.cost > 0 && Double.isFinite(dialect.cost)) {
      if (target.traits().isFree()) {
        lessons.accept(Lesson.Kind.BILLS.holds());
      }
      return Optional.of(dialect.cost);
    }
    Optional<ModelRef> original =
        ModelCatalog.original(dialect.servedBy)
            .filter(_ -> target.traits().price() == null && !usage.estimated());
    original.ifPresent(known -> lessons.accept(Lesson.Kind.SERVED_AS.is(known.name())));
    return original.flatMap(ModelCatalog::find).map(known -> known.price().of(usage));
  }

  /** A small window leaves reasoning too little room until we know of it. */
  private void noteReasoning(Collector reply, boolean ranOut) {
    if (reply.openedInThought()) {
      lessons.accept(Lesson.Kind.OPENS_IN_THOUGHT.holds());
    }
    if (reply.reasoned()
        && target.traits().selfHosted()
        && !target.manners().has(Lesson.Kind.THINKS)) {
      if (ranOut) {
        adapt(Lesson.Kind.THINKS.holds());
      }
      lessons.accept(Lesson.Kind.THINKS.holds());
    }
  }

  /**
   * Whether the model may have worked on to its limit: nobody stopped it, and it neither finished
   * nor turned the request down.
   */
  private static boolean wasAbandoned(StreamingClient client, Collector reply, Dialect dialect) {
    boolean turnedDown = client.reportedError() && !reply.hasBegun();
    return !Thread.currentThread().isInterrupted() && !turnedDown && dialect.stopReason == null;
  }
}
