package dev.consilium.run;

/** A panel at work. */
public interface LiveRun extends Live<RunState> {
  /** Everything that has happened so far. */
  RunState state();

  /** States a fact or a constraint, which every later call sees. It throws if the run has ended. */
  void addFact(String text);

  /**
   * Answers one of the panel's questions, which makes it a fact. It throws if the run has ended.
   */
  void answer(String question, String answer);
}
