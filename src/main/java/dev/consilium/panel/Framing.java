package dev.consilium.panel;

import dev.consilium.support.Words;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a first look at the problem found.
 *
 * @param options those that the question names
 * @param missingExpert the id of an expert whom the panel lacks; otherwise empty
 * @param aside whether a follow-up only asks about an earlier answer
 */
public record Framing(
    String title,
    List<String> options,
    List<Question> questions,
    String missingExpert,
    String whyMissing,
    boolean aside)
    implements Reply {
  public static final Framing NONE = new Framing("", List.of(), List.of(), "", "", false);

  /** {@code assumed} stands until the user answers. */
  public record Question(String text, String assumed) {}

  /** The number by which the user answers it, from 1. */
  public int number(Question question) {
    return questions.indexOf(question) + 1;
  }

  @Override
  public Stream<String> texts() {
    return Stream.concat(
        Stream.of(title, whyMissing),
        questions.stream().flatMap(each -> Stream.of(each.text(), each.assumed())));
  }

  @Override
  public String gist() {
    return ": "
        + Words.count(options.size(), "option")
        + ", "
        + Words.count(questions.size(), "question");
  }
}
