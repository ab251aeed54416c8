package dev.consilium.run;

import java.util.Map;

/** A panel at work. */
public interface LiveRun extends Live<RunState> {
  /** Everything that has happened so far. */
  RunState state();

  /** The calls in flight, with what they have streamed. */
  Map<CallKey, Activity> activity();

  /** States a fact or a constraint, which every later call sees. It throws if the run has ended. */
  void addFact(String text);
}
