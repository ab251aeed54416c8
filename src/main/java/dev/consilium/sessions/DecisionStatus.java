package dev.consilium.sessions;

/** What the user made of an answer. */
public enum DecisionStatus {
  PROPOSED,
  ACCEPTED,
  OVERRIDDEN,
  SUPERSEDED
}
