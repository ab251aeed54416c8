package dev.consilium.calls;

import dev.consilium.models.ModelRef;
import dev.consilium.models.Prompt;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A request for one usable reply.
 *
 * @param prompt asked for as each attempt starts, so that a call that had to wait is up to date
 * @param reader turns the reply into a value, or throws a {@link ModelFailure} if it cannot
 * @param likelyOutput the tokens that such a reply usually takes
 */
public record Call<T>(
    ModelRef model, Supplier<Prompt> prompt, int likelyOutput, Function<String, T> reader) {}
