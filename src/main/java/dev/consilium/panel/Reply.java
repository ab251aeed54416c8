package dev.consilium.panel;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.consilium.support.Words;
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
  @JsonSubTypes.Type(value = Reply.Resolution.class, name = "resolution"),
  @JsonSubTypes.Type(value = Framing.class, name = "framing"),
  @JsonSubTypes.Type(value = Reply.Ratings.class, name = "ratings"),
  @JsonSubTypes.Type(value = Notes.class, name = "notes"),
  @JsonSubTypes.Type(value = Readings.class, name = "readings"),
  @JsonSubTypes.Type(value = Reply.Judgement.class, name = "judgement")
})
public sealed interface Reply
    permits Reply.Prose,
        Reply.Review,
        Reply.Amendment,
        Reply.Vote,
        Reply.Resolution,
        Reply.Ratings,
        Reply.Judgement,
        Framing,
        Notes,
        Readings {
  /** Every piece of text in it. */
  Stream<String> texts();

  /** A few words that follow the call's name in a line of progress. */
  String gist();

  /** An analysis, an answer or the case for a course, in Markdown. */
  record Prose(String text) implements Reply {
    @Override
    public Stream<String> texts() {
      return Stream.of(text);
    }

    @Override
    public String gist() {
      return " is written";
    }
  }

  /** A peer review or a meta review. */
  record Review(String summary, List<Raised> findings) implements Reply {
    public Optional<Severity> worst() {
      return findings.stream().map(Raised::severity).max(Comparator.naturalOrder());
    }

    @Override
    public Stream<String> texts() {
      return Stream.concat(Stream.of(summary), findings.stream().map(Raised::text));
    }

    @Override
    public String gist() {
      return ": " + Words.count(findings.size(), "finding");
    }
  }

  /** {@code turns} says that its author now takes another main course. */
  record Amendment(String summary, List<Response> responses, boolean turns) implements Reply {
    @Override
    public Stream<String> texts() {
      return Stream.concat(Stream.of(summary), responses.stream().map(Response::text));
    }

    @Override
    public String gist() {
      long accepted = responses.stream().filter(Response::agreed).count();
      return ": " + accepted + " accepted, " + (responses.size() - accepted) + " declined";
    }
  }

  /** A vote or a sign-off. {@code objections} are blocking findings that came with it. */
  record Vote(
      Verdict verdict,
      String reason,
      boolean sameCourse,
      List<Response> responses,
      List<Raised> objections)
      implements Reply {
    @Override
    public Stream<String> texts() {
      return Stream.of(
              Stream.of(reason),
              responses.stream().map(Response::text),
              objections.stream().map(Raised::text))
          .flatMap(texts -> texts);
    }

    @Override
    public String gist() {
      return ": " + verdict;
    }
  }

  record Resolution(String choice, String reason, List<Raised> objections) implements Reply {
    @Override
    public Stream<String> texts() {
      return Stream.concat(Stream.of(reason), objections.stream().map(Raised::text));
    }

    @Override
    public String gist() {
      return ": solution " + choice;
    }
  }

  record Ratings(List<Rating> ratings) implements Reply {
    @Override
    public Stream<String> texts() {
      return ratings.stream().map(Rating::reason);
    }

    @Override
    public String gist() {
      return ": "
          + ratings.stream()
              .map(each -> Words.excerpt(each.option(), 30) + " " + each.verdict())
              .collect(joining(", "));
    }
  }

  /** Which of two unlabelled answers a judge would rather have. */
  record Judgement(boolean prefersFirst, String reason) implements Reply {
    @Override
    public Stream<String> texts() {
      return Stream.of(reason);
    }

    @Override
    public String gist() {
      return " is in";
    }
  }

  record Rating(String option, Verdict verdict, String reason) {}

  /** A finding before code has numbered it. */
  record Raised(String solution, Severity severity, String text) {}

  /** {@code agreed} means accepted in an amendment, and settled in a vote. */
  record Response(String finding, boolean agreed, String text) {}
}
