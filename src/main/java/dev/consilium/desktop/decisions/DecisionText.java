package dev.consilium.desktop.decisions;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.sessions.Decision;
import dev.consilium.sessions.DecisionStatus;
import dev.consilium.sessions.Disposition;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** The words for a decision's status and dates, the same in every list. */
public final class DecisionText {
  private static final DateTimeFormatter DAY =
      DateTimeFormatter.ofPattern("d MMM yyyy", Locale.ENGLISH);

  private DecisionText() {}

  public static String status(DecisionStatus status) {
    return switch (status) {
      case PROPOSED -> Messages.get("decision.proposed");
      case ACCEPTED -> Messages.get("decision.accepted");
      case OVERRIDDEN -> Messages.get("decision.overridden");
      case SUPERSEDED -> Messages.get("decision.superseded");
    };
  }

  static String meaning(DecisionStatus status) {
    return switch (status) {
      case PROPOSED -> Messages.get("decision.proposedMeans");
      case ACCEPTED -> Messages.get("decision.acceptedMeans");
      case OVERRIDDEN -> Messages.get("decision.overriddenMeans");
      case SUPERSEDED -> Messages.get("decision.supersededMeans");
    };
  }

  static String day(LocalDate date) {
    return DAY.format(date);
  }

  /** Whether its title, its sentence, its note or its deciders have each of {@code words}. */
  static boolean has(Decision decision, String words) {
    Disposition made = decision.disposition();
    String text =
        String.join(
            " ",
            decision.title(),
            decision.session().title(),
            decision.entry().gist().decision(),
            made.note(),
            made.deciders());
    return has(text, words);
  }

  static boolean has(String text, String words) {
    return Arrays.stream(StringUtils.split(words))
        .allMatch(word -> Strings.CI.contains(text, word));
  }
}
