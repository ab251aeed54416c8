package dev.consilium.support;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Answers to the panel's questions as people type them, such as {@code 2=About 40 a second}. */
public final class NumberedAnswers {
  private static final Pattern FORM = Pattern.compile("(?s)\\s*(\\d{1,3})\\s*[=:](.*)");

  private NumberedAnswers() {}

  public static Map<Integer, String> of(List<String> typed) {
    Map<Integer, String> answers = new TreeMap<>();
    for (String each : typed) {
      Matcher answer = FORM.matcher(each);
      if (!answer.matches()) {
        throw new InputException(
            "\""
                + Words.excerpt(each, 40)
                + "\" does not start with a number and =: write it as 1=your answer.");
      }
      answers.merge(
          Integer.valueOf(answer.group(1)),
          answer.group(2).strip(),
          (first, second) -> first + " " + second);
    }
    return answers;
  }
}
