package dev.consilium.desktop.drafts;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.consilium.PanelRequest;
import dev.consilium.attachments.Attachment;
import dev.consilium.attachments.Intake;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An unsent problem, what was read for it, and the names of the session's own that it leaves out.
 */
public record Draft(String text, List<Intake> intakes, List<String> without) {
  public static final Draft EMPTY = new Draft("", List.of(), List.of());

  /** Earlier versions saved {@code attachments} in place of {@code intakes}. */
  @JsonCreator
  static Draft read(
      @JsonProperty("text") String text,
      @JsonProperty("intakes") @Nullable List<Intake> intakes,
      @JsonProperty("attachments") List<Attachment> attachments,
      @JsonProperty("without") List<String> without) {
    return intakes == null
        ? new Draft(text, List.of(), without).plus(new Intake(attachments, List.of()))
        : new Draft(text, intakes, without);
  }

  /** Both texts, or one if they are the same. */
  public static String join(String first, String second) {
    if (first.isBlank() || first.equals(second)) {
      return second;
    }
    return second.isBlank() ? first : first + "\n\n" + second;
  }

  public Draft withText(String next) {
    return new Draft(next, intakes, without);
  }

  public List<Attachment> attachments() {
    return intakes.stream().flatMap(intake -> intake.attachments().stream()).toList();
  }

  public List<String> notes() {
    return intakes.stream().flatMap(intake -> intake.notes().stream()).distinct().toList();
  }

  public List<Attachment> sentWith(List<Attachment> inherited) {
    return Stream.concat(
            inherited.stream()
                .filter(
                    a ->
                        !without.contains(a.name())
                            && attachments().stream().noneMatch(b -> b.name().equals(a.name()))),
            attachments().stream())
        .toList();
  }

  public Draft plus(Intake intake) {
    return new Draft(
        text,
        Stream.concat(
                dropping(
                    a -> intake.attachments().stream().anyMatch(b -> b.name().equals(a.name())))
                    .stream(),
                Stream.of(intake))
            .filter(i -> !i.attachments().isEmpty())
            .toList(),
        without);
  }

  public Draft minus(List<Attachment> unwanted, List<Attachment> inherited) {
    return new Draft(
        text,
        dropping(unwanted::contains),
        Stream.concat(
                without.stream(),
                unwanted.stream().filter(inherited::contains).map(Attachment::name))
            .toList());
  }

  private List<Intake> dropping(Predicate<Attachment> unwanted) {
    return intakes.stream()
        .map(
            i -> new Intake(i.attachments().stream().filter(unwanted.negate()).toList(), i.notes()))
        .filter(i -> !i.attachments().isEmpty())
        .toList();
  }

  Draft and(Draft other) {
    Draft both =
        new Draft(
            join(text, other.text),
            intakes,
            Stream.concat(without.stream(), other.without.stream()).distinct().toList());
    for (Intake intake : other.intakes) {
      both = both.plus(intake);
    }
    return both;
  }

  /** As a draft that follows no session. */
  Draft alone() {
    return new Draft(text, intakes, List.of());
  }

  /** What was typed after {@code sent}. Text that was edited meanwhile stays whole. */
  public Draft afterSending(String sent) {
    return text.startsWith(sent) ? withText(text.substring(sent.length()).stripLeading()) : this;
  }

  /** What was typed or attached after {@code sent}. */
  public Draft afterSending(Draft sent) {
    return new Draft(
            text,
            dropping(sent.attachments()::contains),
            without.stream().filter(name -> !sent.without.contains(name)).toList())
        .afterSending(sent.text);
  }

  public PanelRequest attachTo(PanelRequest request) {
    intakes.forEach(request::attach);
    without.forEach(request::without);
    return request;
  }
}
