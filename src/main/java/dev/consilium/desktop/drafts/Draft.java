package dev.consilium.desktop.drafts;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.consilium.PanelRequest;
import dev.consilium.RoomRequest;
import dev.consilium.attachments.Attachment;
import dev.consilium.attachments.Intake;
import dev.consilium.run.Material;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An unsent problem, what was read for it, the names of the session's own that it leaves out, and
 * the user's options as they were typed.
 *
 * @param repository null if it is the session's, or there is none
 */
public record Draft(
    String text,
    List<Intake> intakes,
    List<String> without,
    List<String> options,
    @Nullable RepositoryChoice repository) {
  public static final Draft EMPTY = new Draft("", List.of(), List.of(), List.of(), null);

  /** Earlier versions saved {@code attachments} in place of {@code intakes}. */
  @JsonCreator
  static Draft read(
      @JsonProperty("text") String text,
      @JsonProperty("intakes") @Nullable List<Intake> intakes,
      @JsonProperty("attachments") List<Attachment> attachments,
      @JsonProperty("without") List<String> without,
      @JsonProperty("options") @Nullable List<String> options,
      @JsonProperty("repository") @Nullable RepositoryChoice repository) {
    List<String> named = requireNonNullElse(options, List.of());
    return intakes == null
        ? new Draft(text, List.of(), without, named, repository)
            .plus(new Intake(attachments, List.of()), List.of())
        : new Draft(text, intakes, without, named, repository);
  }

  /** Both texts, or one if they are the same. */
  public static String join(String first, String second) {
    if (first.isBlank() || first.equals(second)) {
      return second;
    }
    return second.isBlank() ? first : first + "\n\n" + second;
  }

  public Draft withText(String next) {
    return new Draft(next, intakes, without, options, repository);
  }

  public Draft withRepository(@Nullable RepositoryChoice next) {
    return new Draft(text, intakes, without, options, next);
  }

  /** The repository that was chosen for this draft, and not inherited. */
  public Optional<RepositoryChoice> ownRepository() {
    return Optional.ofNullable(repository).filter(chosen -> !chosen.equals(RepositoryChoice.NONE));
  }

  /** Blank ones before the last stay, since they are fields that the user has emptied. */
  public Draft withOptions(List<String> typed) {
    return new Draft(
        text,
        intakes,
        without,
        typed.reversed().stream().dropWhile(String::isEmpty).toList().reversed(),
        repository);
  }

  /** Whether it adds or leaves out files, a repository or options. */
  public boolean changesMaterial() {
    return !intakes.isEmpty()
        || !without.isEmpty()
        || !namedOptions().isEmpty()
        || repository != null;
  }

  /** The options that would be sent. */
  public List<String> namedOptions() {
    return options.stream().filter(name -> !name.isBlank()).toList();
  }

  public List<Attachment> attachments() {
    return all(Intake::attachments);
  }

  /** The attachments that would be sent, after a turn that had {@code inherited}. */
  public List<Attachment> sentAfter(List<Attachment> inherited) {
    List<Attachment> unwanted = leftOut(inherited);
    return whole().addedTo(inherited, _ -> {}).stream()
        .filter(attachment -> !isAmong(attachment, unwanted))
        .toList();
  }

  /** What was left out, masked or assumed in reading, and what changes in {@code inherited}. */
  public List<String> notes(List<Attachment> inherited) {
    Intake whole = whole();
    List<String> notes = new ArrayList<>(whole.notes());
    var _ = whole.addedTo(inherited, notes::add);
    return notes;
  }

  private Intake whole() {
    return new Intake(attachments(), all(Intake::notes), all(Intake::folders));
  }

  private <T> List<T> all(Function<Intake, List<T>> part) {
    return intakes.stream().map(part).flatMap(List::stream).distinct().toList();
  }

  private List<Attachment> leftOut(List<Attachment> inherited) {
    return inherited.stream().filter(old -> without.contains(old.name())).toList();
  }

  private static boolean isAmong(Attachment attachment, List<Attachment> others) {
    return others.stream().anyMatch(other -> other.isVersionOf(attachment));
  }

  /** What is attached again is wanted again, and the notes on its earlier reading go. */
  public Draft plus(Intake intake, List<Attachment> inherited) {
    Intake emptiedFolders = new Intake(List.of(), List.of(), intake.folders());
    Predicate<Attachment> replaced =
        old ->
            isAmong(old, intake.attachments())
                || emptiedFolders.addedTo(List.of(old), _ -> {}).isEmpty();
    List<String> wanted = inherited.stream().filter(replaced).map(Attachment::name).toList();
    return new Draft(
        text,
        Stream.concat(dropping(replaced).stream(), Stream.of(intake))
            .filter(each -> !each.attachments().isEmpty())
            .toList(),
        without.stream().filter(name -> !wanted.contains(name)).toList(),
        options,
        repository);
  }

  /** Leaves out some of {@link #sentAfter}, and brings back no earlier version in their place. */
  public Draft minus(List<Attachment> unwanted, List<Attachment> inherited) {
    List<Attachment> rest =
        sentAfter(inherited).stream().filter(a -> !unwanted.contains(a)).toList();
    return new Draft(
        text,
        dropping(own -> !isAmong(own, rest)),
        inherited.stream().filter(old -> !isAmong(old, rest)).map(Attachment::name).toList(),
        options,
        repository);
  }

  private List<Intake> dropping(Predicate<Attachment> unwanted) {
    return intakes.stream()
        .map(
            intake ->
                new Intake(
                    intake.attachments().stream().filter(unwanted.negate()).toList(),
                    intake.notes(),
                    intake.folders()))
        .filter(intake -> !intake.attachments().isEmpty())
        .toList();
  }

  Draft and(Draft other) {
    Draft both =
        new Draft(
            join(text, other.text),
            intakes,
            Stream.concat(without.stream(), other.without.stream()).distinct().toList(),
            Stream.concat(namedOptions().stream(), other.namedOptions().stream())
                .distinct()
                .toList(),
            repository == null ? other.repository : repository);
    for (Intake intake : other.intakes) {
      both = both.plus(intake, List.of());
    }
    return both;
  }

  /** As a draft that follows no session. */
  Draft alone() {
    return new Draft(text, intakes, List.of(), options, ownRepository().orElse(null));
  }

  /** What was typed after {@code sent}. Text that was edited meanwhile stays whole. */
  public Draft afterSending(String sent) {
    return text.startsWith(sent) ? withText(text.substring(sent.length()).stripLeading()) : this;
  }

  /** What was typed or attached after {@code sent}. */
  public Draft afterSending(Draft sent) {
    return new Draft(
            text,
            intakes.stream().filter(intake -> !sent.intakes.contains(intake)).toList(),
            without.stream().filter(name -> !sent.without.contains(name)).toList(),
            namedOptions().stream().filter(name -> !sent.options.contains(name)).toList(),
            Objects.equals(repository, sent.repository) ? null : repository)
        .afterSending(sent.text);
  }

  /** {@code inherited} is what the session's last turn had. */
  public PanelRequest attachTo(PanelRequest request, Material inherited) {
    intakes.forEach(request::attach);
    namedOptions().forEach(request::option);
    // A turn made elsewhere may have left some out already.
    leftOut(inherited.attachments()).forEach(old -> request.without(old.name()));
    if (RepositoryChoice.NONE.equals(repository)) {
      inherited.repository().ifPresent(old -> request.without(old.name()));
    }
    ownRepository()
        .ifPresent(
            chosen -> {
              request.repository(chosen.path());
              Optional.ofNullable(chosen.range()).ifPresent(request::diff);
            });
    return request;
  }

  public RoomRequest attachTo(RoomRequest request) {
    intakes.forEach(request::attach);
    return request;
  }
}
