package dev.consilium.repository;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What to take from a repository for one question.
 *
 * @param range a Git range; empty for the uncommitted work, and null for no change
 * @param onlyChange nothing else may be read
 * @param room the tokens that the smallest model has to spare
 */
public record Brief(
    Path folder, @Nullable String range, boolean onlyChange, String question, int room) {}
