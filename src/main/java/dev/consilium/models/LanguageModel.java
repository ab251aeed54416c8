package dev.consilium.models;

/** The one thing that Consilium asks of any provider. */
public interface LanguageModel {
  /** Hears a call as it goes, on the calling thread. */
  interface Listener {
    /** The provider has begun to reply, so the prompt is in its cache. */
    default void opened() {}

    default void text(String piece) {}

    /** Called at most once, however the call ends, if the provider may bill for it. */
    default void used(Usage usage) {}
  }

  /**
   * Streams a reply and returns it whole. Interrupting the thread closes the connection.
   *
   * @throws ModelFailure unless the model finished its reply by itself
   */
  String complete(Prompt prompt, Listener listener) throws InterruptedException;
}
