package dev.consilium.models;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One request, in the order that lets providers cache it.
 *
 * @param shared the material that every call of a run repeats
 * @param subject the one text that it judges, which other calls may be judging too
 * @param task the last part, which is this call's own
 * @param schema the JSON schema of the reply, or null for Markdown
 */
public record Prompt(
    String system, List<Part> shared, Subject subject, String task, @Nullable String schema) {
  public Prompt(String system, List<Part> shared, String task, @Nullable String schema) {
    this(system, shared, Subject.NONE, task, schema);
  }

  /** Writing to a cache costs extra, so it is {@code cached} only for siblings to read. */
  public record Subject(String text, boolean cached) {
    public static final Subject NONE = new Subject("", false);
  }

  public sealed interface Part {
    int tokens();
  }

  public record Text(String text, int tokens) implements Part {
    public Text(String text) {
      this(text, Tokens.estimate(text));
    }
  }

  /** An image or a PDF. */
  public record Media(String type, String base64, int tokens) implements Part {
    public boolean isPdf() {
      return type.equals("application/pdf");
    }
  }

  public int sharedTokens() {
    return Tokens.estimate(system) + shared.stream().mapToInt(Part::tokens).sum();
  }

  public int tokens() {
    return sharedTokens() + ownTokens();
  }

  /** Those after the shared material. */
  public int ownTokens() {
    return Tokens.estimate(subject.text()) + Tokens.estimate(task);
  }

  /** The subject, if there is one, and the task. */
  public List<String> ownTexts() {
    return subject.text().isEmpty() ? List.of(task) : List.of(subject.text(), task);
  }

  public Prompt withSubjectUncached() {
    return new Prompt(system, shared, new Subject(subject.text(), false), task, schema);
  }

  private Prompt withTask(String newTask) {
    return new Prompt(system, shared, subject, newTask, schema);
  }

  /** For a server that will not enforce the schema. */
  public Prompt withSchemaInTask() {
    return schema == null || task.endsWith(schema)
        ? this
        : withTask(
            task
                + "\nReply with one JSON object and nothing else, fitting this JSON schema:\n"
                + schema);
  }

  public long sharedCharacters() {
    return shared.stream()
        .mapToLong(
            part -> part instanceof Media media ? media.base64().length() : 4L * part.tokens())
        .sum();
  }
}
