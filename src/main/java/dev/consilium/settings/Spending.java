package dev.consilium.settings;

/** Paid consultations and dollars in the last hour and the last 24, across every process. */
public record Spending(int lastHour, int lastDay, double dollars) {}
