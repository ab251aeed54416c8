package dev.consilium;

import dev.consilium.sessions.DecisionStatus;
import java.time.LocalDate;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What to record about a decision. Whatever is not set stays as it was. */
public final class DecisionRequest {
  final DecisionStatus status;
  @Nullable String note;
  @Nullable String deciders;
  UnaryOperator<Optional<LocalDate>> lookAgain = UnaryOperator.identity();
  @Nullable String supersedes;

  private DecisionRequest(DecisionStatus status) {
    this.status = status;
  }

  public static DecisionRequest of(DecisionStatus status) {
    return new DecisionRequest(status);
  }

  /** Why. An overridden decision needs one, which also says what was done instead. */
  public DecisionRequest note(String text) {
    note = text;
    return this;
  }

  /** Their names. The first default is the name under which the user commits. */
  public DecisionRequest deciders(String names) {
    deciders = names;
    return this;
  }

  /** Empty for never. */
  public DecisionRequest lookAgain(Optional<LocalDate> date) {
    lookAgain = _ -> date;
    return this;
  }

  /**
   * An earlier decision's id or session, which is then marked as superseded; or the name of a
   * record's file; or blank for none.
   */
  public DecisionRequest supersedes(String earlier) {
    supersedes = earlier.strip();
    return this;
  }
}
