package dev.consilium.calls;

import static java.util.stream.Collectors.joining;

import dev.consilium.models.Fault;
import dev.consilium.models.ModelFailure;
import dev.consilium.models.ModelTraits;
import dev.consilium.models.Prompt;
import dev.consilium.support.Json;
import dev.consilium.support.Resources;
import java.util.Map;

/** How a call is put again after a reply that could not be used. */
record SecondAsk(String flaw, boolean bounded, boolean showsSchema) {
  static final SecondAsk NONE = new SecondAsk("", false, false);

  private static final Templates TEMPLATES = new Templates(SecondAsk.class);
  private static final String PARAGRAPHS =
      Resources.text(SecondAsk.class, "paragraphs.schema.json");

  /** A small model that ran on will do so again, unless a grammar makes it end. */
  static SecondAsk after(ModelFailure failure, ModelTraits traits) {
    return switch (failure.fault()) {
      case TRUNCATED ->
          new SecondAsk("ran past the length limit: write half as much", traits.isCompact(), false);
      case REFUSED ->
          new SecondAsk(
              "declined; this is an engineering review, so give what help you can", false, false);
      // Some servers accept a schema, and then ignore it.
      default ->
          new SecondAsk(
              "was empty or did not follow the required format", false, !traits.isCompact());
    };
  }

  /** Whether the reply to {@code first} will come as a list of paragraphs in JSON. */
  boolean reshapes(Prompt first) {
    return bounded && first.schema() == null;
  }

  Prompt of(Prompt first) {
    if (flaw.isEmpty()) {
      return first;
    }
    String task =
        first.task()
            + "\n"
            + TEMPLATES.render("second-ask", Map.of("flaw", flaw, "paragraphs", reshapes(first)));
    Prompt second =
        new Prompt(
            first.system(),
            first.shared(),
            first.subject(),
            task,
            reshapes(first) ? PARAGRAPHS : first.schema());
    return showsSchema ? second.withSchemaInTask() : second;
  }

  /** A paragraph that the grammar ended is marked, so that it is not taken for whole. */
  static String prose(String json) {
    String text =
        Json.treeOrMissing(json)
            .path("paragraphs")
            .valueStream()
            .map(paragraph -> paragraph.asText().strip())
            .distinct()
            .map(
                paragraph -> paragraph.matches("(?s)#.*|.*[.!?:。！？]") ? paragraph : paragraph + "…")
            .collect(joining("\n\n"));
    if (text.isEmpty()) {
      throw new ModelFailure(
          Fault.TRUNCATED,
          "The model ran on to its output limit twice. Try again, or use a larger model.");
    }
    return text;
  }
}
