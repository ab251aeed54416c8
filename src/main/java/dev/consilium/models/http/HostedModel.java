package dev.consilium.models.http;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.models.Fault;
import dev.consilium.models.LanguageModel;
import dev.consilium.models.Prompt;
import dev.consilium.models.Tokens;
import dev.consilium.models.Usage;
import dev.consilium.settings.Setting;
import dev.consilium.settings.Settings;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.ImageContent;
import dev.langchain4j.data.message.PdfFileContent;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** A model behind HTTP, streamed through langchain4j on the calling thread. */
final class HostedModel implements LanguageModel {
  /**
   * Each call holds several copies of its request, so ninety with a large PDF would fill the heap.
   */
  private static final int REQUEST_MEGABYTES =
      (int) Math.min(256, (Runtime.getRuntime().maxMemory() >> 20) / 12);

  private static final Semaphore REQUEST_MEMORY = new Semaphore(REQUEST_MEGABYTES);

  private static final int FASTEST_TOKENS_A_SECOND = 1000;

  private final Dialect.Target target;
  private final Network network;
  private final Diagnosis diagnosis;
  private final Duration silence;

  HostedModel(Dialect.Target target, Network network, Settings settings) {
    this.target = target;
    this.network = network;
    diagnosis = new Diagnosis(target.endpoint(), target.model(), settings);
    silence = settings.get(Setting.STALL);
  }

  @Override
  public String complete(Prompt prompt, int outputLimit, Listener listener)
      throws InterruptedException {
    Dialect dialect = target.endpoint().dialect();
    Collector reply = new Collector(dialect, listener);
    StreamingClient client =
        new StreamingClient(network, silence, diagnosis, reply::rawEvent, reply::hasBegun);
    int megabytes = (int) Math.min(REQUEST_MEGABYTES, prompt.sharedCharacters() >> 20);
    REQUEST_MEMORY.acquire(megabytes);
    long sent = System.nanoTime();
    try {
      dialect.model(target, prompt, outputLimit, client).chat(messages(dialect, prompt), reply);
    } finally {
      REQUEST_MEMORY.release(megabytes);
    }

    if (client.billable()) {
      Usage usage = usage(dialect.usage, prompt, reply.text);
      long room = usage.estimated() ? Math.max(0, outputLimit - usage.output()) : 0;
      long byTime = reply.silenceSince(sent).toMillis() * FASTEST_TOKENS_A_SECOND / 1000;
      listener.used(usage, wasAbandoned(client, reply) ? room : Math.min(room, byTime));
    }
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    if (client.failure().isPresent()) {
      throw client.failure().get();
    }
    String reason = dialect.stopReason;
    Fault fault = reason == null ? Fault.BROKEN_STREAM : dialect.faultOf(reason);
    if (fault != null) {
      throw diagnosis.of(fault, requireNonNullElse(reason, ""));
    }
    if (reply.lostText) {
      throw diagnosis.of(Fault.BROKEN_STREAM, "part of it was malformed");
    }
    String text = reply.text.toString().strip();
    if (text.isEmpty()) {
      throw diagnosis.of(Fault.UNREADABLE, "");
    }
    return diagnosis.settings().redact(text);
  }

  /**
   * Whether the model may have worked on to its limit: nobody stopped it, and it neither finished
   * nor turned the request down.
   */
  private static boolean wasAbandoned(StreamingClient client, Collector reply) {
    boolean turnedDown = client.reportedError() && !reply.hasBegun();
    return !Thread.currentThread().isInterrupted()
        && !turnedDown
        && reply.dialect.stopReason == null;
  }

  private static Usage usage(@Nullable Usage reported, Prompt prompt, CharSequence text) {
    if (reported == null) {
      return Usage.guess(prompt.tokens(), Tokens.estimate(text));
    }
    long unreported = Math.max(0, Tokens.estimate(text) - reported.output());
    return reported.estimated() ? reported.plus(Usage.guess(0, unreported)) : reported;
  }

  private List<ChatMessage> messages(Dialect dialect, Prompt prompt) {
    SystemMessage system = SystemMessage.from(prompt.system());
    List<Content> shared = prompt.shared().stream().map(HostedModel::content).toList();
    if (target.traits().selfHosted()) {
      // The chat templates of some open models refuse two user messages in a row.
      List<Content> all = new ArrayList<>(shared);
      all.add(TextContent.from(prompt.task()));
      return List.of(system, UserMessage.from(all));
    }
    return List.of(
        system,
        dialect.cacheable(target, UserMessage.from(shared)),
        UserMessage.from(prompt.task()));
  }

  private static Content content(Prompt.Part part) {
    return switch (part) {
      case Prompt.Text text -> TextContent.from(text.text());
      case Prompt.Media pdf when pdf.isPdf() -> PdfFileContent.from(pdf.base64(), pdf.type());
      case Prompt.Media image ->
          ImageContent.from(image.base64(), image.type(), ImageContent.DetailLevel.HIGH);
    };
  }

  private static final class Collector implements StreamingChatResponseHandler {
    private final StringBuilder text = new StringBuilder();
    private final Dialect dialect;
    private final Listener listener;
    private boolean opened;
    private volatile @Nullable Long firstText;
    private boolean lostText;

    Collector(Dialect dialect, Listener listener) {
      this.dialect = dialect;
      this.listener = listener;
    }

    boolean hasBegun() {
      return firstText != null;
    }

    Duration silenceSince(long sent) {
      return Duration.ofNanos(requireNonNullElse(firstText, System.nanoTime()) - sent);
    }

    void rawEvent(JsonNode event) {
      if (!opened) {
        opened = true;
        listener.opened();
      }
      dialect.read(event);
    }

    @Override
    public void onPartialResponse(String piece) {
      if (firstText == null && !piece.isBlank()) {
        firstText = System.nanoTime();
      }
      text.append(piece);
      listener.text(piece);
    }

    @Override
    public void onCompleteResponse(ChatResponse response) {
      // The library also "completes" streams that were cut, so the dialect decides.
    }

    @Override
    public void onError(Throwable error) {
      lostText = true;
    }
  }
}
