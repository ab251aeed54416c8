package dev.consilium.panel;

/**
 * A later attempt at an answer, and what it set out from.
 *
 * @param why what the user did, such as retrying a seat or correcting an assumption
 */
public record Pass(int number, String why, String earlierOutcome, String earlierAnswer) {}
