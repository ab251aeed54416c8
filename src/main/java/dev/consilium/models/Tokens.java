package dev.consilium.models;

/** Token counts before a provider has reported any. */
public final class Tokens {
  private Tokens() {}

  /** Four ASCII characters to a token; other scripts come close to a token a character. */
  public static int estimate(String text) {
    long quarters = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      quarters += c < 0x80 ? 1 : c < 0x800 ? 2 : 4;
    }
    return (int) ((quarters + 3) / 4);
  }
}
