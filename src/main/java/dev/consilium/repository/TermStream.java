package dev.consilium.repository;

import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.Map;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.BytesTermAttribute;
import org.apache.lucene.analysis.tokenattributes.TermFrequencyAttribute;
import org.apache.lucene.util.BytesRef;

/**
 * Hands Lucene the terms of a text. Each identifier goes once with its count, which is most of the
 * speed.
 */
final class TermStream extends TokenStream {
  private final BytesTermAttribute term = addAttribute(BytesTermAttribute.class);
  private final TermFrequencyAttribute frequency = addAttribute(TermFrequencyAttribute.class);
  private final BytesRef bytes = bytes(0);
  private final Terms terms;
  private final Iterator<Map.Entry<String, Integer>> identifiers;
  private int[] current = {};
  private int count;
  private int next;

  TermStream(String text, Terms terms) {
    this.terms = terms;
    identifiers = Terms.identifiers(text).entrySet().iterator();
  }

  static BytesRef bytes(int term) {
    return new BytesRef(ByteBuffer.allocate(Integer.BYTES).putInt(term).array());
  }

  @Override
  public boolean incrementToken() {
    while (next == current.length) {
      if (!identifiers.hasNext()) {
        return false;
      }
      Map.Entry<String, Integer> identifier = identifiers.next();
      current = terms.of(identifier.getKey());
      count = identifier.getValue();
      next = 0;
    }
    ByteBuffer.wrap(bytes.bytes).putInt(current[next++]);
    term.setBytesRef(bytes);
    frequency.setTermFrequency(count);
    return true;
  }
}
