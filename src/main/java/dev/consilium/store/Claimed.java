package dev.consilium.store;

import dev.consilium.calls.Journal;

/** A run or room that this process has claimed, and the journal for what happens next. */
public record Claimed<E, S>(S state, Journal<E, S> journal) {}
