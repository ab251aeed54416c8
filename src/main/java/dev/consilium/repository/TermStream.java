package dev.consilium.repository;

import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.Iterator;
import java.util.Map;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.BytesTermAttribute;
import org.apache.lucene.analysis.tokenattributes.TermFrequencyAttribute;
import org.apache.lucene.util.BytesRef;

/**
 * Hands Lucene each term of a text once, with its count, which is most of the speed. One instance
 * serves one field of one thread.
 */
final class TermStream extends TokenStream {
  private final BytesTermAttribute term = addAttribute(BytesTermAttribute.class);
  private final TermFrequencyAttribute frequency = addAttribute(TermFrequencyAttribute.class);
  private final BytesRef bytes = bytes(0);
  private final ByteBuffer buffer = ByteBuffer.wrap(bytes.bytes);
  private Iterator<Map.Entry<Integer, Integer>> counts = Collections.emptyIterator();

  static BytesRef bytes(int term) {
    return new BytesRef(ByteBuffer.allocate(Integer.BYTES).putInt(term).array());
  }

  TermStream of(Map<Integer, Integer> terms) {
    counts = terms.entrySet().iterator();
    return this;
  }

  @Override
  public boolean incrementToken() {
    if (!counts.hasNext()) {
      return false;
    }
    clearAttributes();
    Map.Entry<Integer, Integer> next = counts.next();
    buffer.putInt(0, next.getKey());
    term.setBytesRef(bytes);
    frequency.setTermFrequency(next.getValue());
    return true;
  }
}
