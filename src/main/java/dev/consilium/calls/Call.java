package dev.consilium.calls;

import dev.consilium.models.ModelRef;
import dev.consilium.models.Prompt;
import java.util.function.Function;

/**
 * A request for one usable reply.
 *
 * @param reader turns the reply into a value, or throws a {@link ModelFailure} if it cannot
 * @param likelyOutput the tokens that such a reply usually takes
 */
public record Call<T>(
    ModelRef model, Prompt prompt, int likelyOutput, Function<String, T> reader) {}
