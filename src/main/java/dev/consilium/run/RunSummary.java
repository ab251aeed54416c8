package dev.consilium.run;

import java.time.Instant;

/** A stored run, as a list shows it. */
public record RunSummary(
    String id, String title, Status status, String headline, Instant startedAt) {}
