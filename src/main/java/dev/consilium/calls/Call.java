package dev.consilium.calls;

import dev.consilium.models.ModelRef;
import dev.consilium.models.Prompt;
import dev.consilium.models.Tokens;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A request for one usable reply.
 *
 * @param name tells it from the consultation's other calls
 * @param prompt asked for as each attempt starts, so that a call that had to wait is up to date
 * @param likelyOutput the tokens that such a reply usually takes, before any reasoning
 * @param reader turns the reply into a value, or throws a {@link ModelFailure} if it cannot
 * @param closing the calls that must still be affordable after it, and itself if it is one of them
 */
public record Call<T>(
    Object name,
    ModelRef model,
    Supplier<Prompt> prompt,
    int likelyOutput,
    Function<String, T> reader,
    Supplier<List<Planned>> closing) {
  Planned planned(Prompt written) {
    int schema = written.schema() == null ? 0 : Tokens.estimate(written.schema());
    return new Planned(
        name,
        model,
        schema > 0,
        written.sharedTokens(),
        written.ownTokens() + schema,
        likelyOutput,
        closing.get().stream().anyMatch(call -> call.vital() && call.name().equals(name)));
  }
}
