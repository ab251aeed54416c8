package dev.consilium.models;

/** The one thing that Consilium asks of any provider. */
public interface LanguageModel {
  /** Hears a call as it goes, on the calling thread. */
  interface Listener {
    /** The provider has begun to reply, so the prompt is in its cache. */
    default void opened() {}

    default void text(String piece) {}

    /** The model is reasoning, which is no part of its reply. */
    default void thinking() {}

    /** What the provider says that the call cost. It comes just before {@link #used}. */
    default void priced(double dollars) {}

    /**
     * Called at most once, however the call ends, if the provider may bill for it.
     *
     * @param unseen the further output that it may bill for, as reasoning that it never reported
     */
    default void used(Usage usage, long unseen) {}
  }

  /**
   * Streams a reply and returns it whole. Interrupting the thread closes the connection.
   *
   * @param outputLimit the most tokens that it may write, reasoning included
   * @throws ModelFailure unless the model finished its reply by itself
   */
  String complete(Prompt prompt, int outputLimit, Listener listener) throws InterruptedException;
}
