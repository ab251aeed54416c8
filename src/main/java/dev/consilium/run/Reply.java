package dev.consilium.run;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a finished call said, reduced to the fields that its step uses. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Reply.Prose.class, name = "prose"),
  @JsonSubTypes.Type(value = Reply.Review.class, name = "review"),
  @JsonSubTypes.Type(value = Reply.Amendment.class, name = "amendment"),
  @JsonSubTypes.Type(value = Reply.Vote.class, name = "vote"),
  @JsonSubTypes.Type(value = Reply.Resolution.class, name = "resolution")
})
public sealed interface Reply {
  /** Every piece of text in it. */
  default Stream<String> texts() {
    return switch (this) {
      case Prose prose -> Stream.of(prose.text());
      case Review review ->
          Stream.concat(Stream.of(review.summary()), review.findings().stream().map(Raised::text));
      case Amendment amendment ->
          Stream.concat(
              Stream.of(amendment.summary()), amendment.responses().stream().map(Response::text));
      case Vote vote ->
          Stream.concat(Stream.of(vote.reason()), vote.responses().stream().map(Response::text));
      case Resolution ruling -> Stream.of(ruling.reason());
    };
  }

  /** An analysis or an answer, in Markdown. */
  record Prose(String text) implements Reply {}

  /** A peer review or a meta review. */
  record Review(String summary, List<Raised> findings) implements Reply {
    public Optional<Severity> worst() {
      return findings.stream().map(Raised::severity).max(Comparator.naturalOrder());
    }
  }

  record Amendment(String summary, List<Response> responses) implements Reply {}

  /** {@code objections} are blocking findings that came with it; format 1 stored none. */
  record Vote(
      Verdict verdict,
      String reason,
      boolean sameCourse,
      List<Response> responses,
      @JsonSetter(nulls = Nulls.AS_EMPTY) List<Raised> objections)
      implements Reply {}

  record Resolution(
      String choice, String reason, @JsonSetter(nulls = Nulls.AS_EMPTY) List<Raised> objections)
      implements Reply {}

  /** A finding before code has numbered it. */
  record Raised(String solution, Severity severity, String text) {}

  /** {@code agreed} means accepted in an amendment, and settled in a vote. */
  record Response(String finding, boolean agreed, String text) {}
}
