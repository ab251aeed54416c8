package dev.consilium.planning;

import dev.consilium.repository.Brief;
import dev.consilium.repository.Repositories;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the user said of a repository. With neither a folder nor a range, the session's is kept.
 *
 * @param range a Git range, or empty for the uncommitted work
 * @param surveys what an estimate of the same request has found already, which saves the run from
 *     finding it again
 */
public record RepositoryOrder(
    @Nullable Path folder, @Nullable String range, Map<Brief, Repositories.Surveyed> surveys) {}
