package dev.consilium.desktop.attach;

import static java.util.Objects.requireNonNullElse;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.repository.Repositories;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.binding.BooleanExpression;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A branch to review and the base to compare it with, starting from the likeliest pair. */
final class BranchesViewModel {
  private static final List<String> USUAL_BASES =
      List.of("main", "master", "trunk", "develop", "origin/main", "origin/master");
  private static final String AGAINST = "...";

  final List<String> all;
  final StringProperty branch = new SimpleStringProperty("");
  final StringProperty base = new SimpleStringProperty("");
  final BooleanExpression isPair =
      branch.isNotEmpty().and(base.isNotEmpty()).and(branch.isNotEqualTo(base));

  /** {@code range} is the change that is chosen now, if any. */
  BranchesViewModel(Repositories.Branches branches, @Nullable String range) {
    all = branches.all();
    String before = requireNonNullElse(range, "");
    base.set(
        first(
            Stream.concat(
                Stream.of(StringUtils.substringBefore(before, AGAINST)), USUAL_BASES.stream()),
            branches.current()));
    branch.set(
        first(
            Stream.of(StringUtils.substringAfter(before, AGAINST), branches.current())
                .filter(name -> !name.equals(base.get())),
            base.get()));
  }

  /** The first of {@code likeliest} that exists, or else any branch but {@code other}. */
  private String first(Stream<String> likeliest, String other) {
    return Stream.concat(
            likeliest.filter(all::contains), all.stream().filter(name -> !name.equals(other)))
        .findFirst()
        .orElse("");
  }

  String range() {
    return base.get() + AGAINST + branch.get();
  }

  /** Such as "feature against main". Any other range is shown as it was given. */
  static String describe(String range) {
    String[] sides = StringUtils.splitByWholeSeparator(range, AGAINST);
    return sides.length == 2 ? Messages.get("change.against", sides[1], sides[0]) : range;
  }
}
