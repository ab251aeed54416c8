package dev.consilium.models.http;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.consilium.models.Prompt;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.ImageContent;
import dev.langchain4j.data.message.PdfFileContent;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.UserMessage;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Shapes a request as its server wants it. */
final class Requests {
  /** A request may hold a whole PDF in one string. */
  private static final ObjectMapper LARGE =
      new ObjectMapper(
          JsonFactory.builder()
              .streamReadConstraints(
                  StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
              .build());

  private Requests() {}

  static List<ChatMessage> messages(Dialect dialect, Dialect.Target target, Prompt prompt) {
    SystemMessage system = SystemMessage.from(prompt.system());
    List<Content> shared = prompt.shared().stream().map(Requests::content).toList();
    List<Content> own = prompt.ownTexts().stream().<Content>map(TextContent::from).toList();
    List<Content> all = Stream.concat(shared.stream(), own.stream()).toList();
    boolean plain = target.manners().has(Lesson.Kind.PLAIN_MESSAGE);
    if (plain && all.stream().allMatch(TextContent.class::isInstance)) {
      return List.of(
          system,
          UserMessage.from(
              all.stream().map(part -> ((TextContent) part).text()).collect(joining("\n"))));
    }
    // The chat templates of some open models refuse two user messages in a row.
    if (plain || target.traits().selfHosted()) {
      return List.of(system, UserMessage.from(all));
    }
    UserMessage material = dialect.cacheable(target, UserMessage.from(shared));
    return prompt.subject().cached()
        ? List.of(
            system,
            material,
            dialect.cacheable(target, UserMessage.from(own.getFirst())),
            UserMessage.from(prompt.task()))
        : List.of(system, material, UserMessage.from(own));
  }

  private static Content content(Prompt.Part part) {
    return switch (part) {
      case Prompt.Text text -> TextContent.from(text.text());
      case Prompt.Media pdf when pdf.isPdf() -> PdfFileContent.from(pdf.base64(), pdf.type());
      case Prompt.Media image ->
          ImageContent.from(image.base64(), image.type(), ImageContent.DetailLevel.HIGH);
    };
  }

  /** The library's request, with what it cannot add and without what the server refuses. */
  static String finished(Dialect dialect, Dialect.Target target, String body) {
    List<String> refused =
        Refusal.OPTIONAL.stream()
            .filter(names -> target.manners().knows(Lesson.Kind.REFUSES.is(names.getFirst())))
            .flatMap(List::stream)
            .toList();
    Optional<Consumer<ObjectNode>> finishing = dialect.finishing(target);
    if (refused.isEmpty() && finishing.isEmpty()) {
      return body;
    }
    try {
      ObjectNode json = (ObjectNode) LARGE.readTree(body);
      finishing.ifPresent(finish -> finish.accept(json));
      refused.forEach(
          name -> json.findParents(name).forEach(parent -> ((ObjectNode) parent).remove(name)));
      return LARGE.writeValueAsString(json);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
