package dev.consilium.run;

/**
 * A later attempt at an answer, and what it set out from.
 *
 * @param why what the user did, such as retrying a seat or correcting an assumption
 * @param opensRound the round that it adds, or zero if it only repairs the last one
 */
public record Pass(
    int number, String why, int opensRound, String earlierOutcome, String earlierAnswer) {}
