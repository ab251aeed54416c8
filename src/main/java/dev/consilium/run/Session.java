package dev.consilium.run;

/**
 * Consultations that follow on from each other. {@code title} comes from the first until it is
 * named.
 */
public record Session(String id, String title, boolean pinned, int turns, Entry latest) {}
