package dev.coppice.storage.core.automaton;

import dev.coppice.storage.core.set.Range;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Passes the texts in some ranges. It reads a text only while it starts like one of their ends. */
public final class RangeDfa extends Dfa<RangeDfa.Prefix> {
  /** The ends in {@code [first, last)} are those that start with the bytes that were read. */
  record Prefix(int first, int last, int length) {}

  /** Ascending and distinct. */
  private final List<byte[]> ends = new ArrayList<>();

  private final BitSet passesAt = new BitSet();

  /** Of the texts between an end and the one before it; last, of those after all the ends. */
  private final BitSet passesBefore = new BitSet();

  /** The ranges are of texts, ascending, and do not overlap. */
  public RangeDfa(List<Range> ranges) {
    super(new Prefix(0, Integer.MAX_VALUE, 0));
    for (Range range : ranges) {
      if (range.low() instanceof String low) {
        addEnd(low, range.includesLow());
      }
      if (!range.isPoint()) {
        passesBefore.set(ends.size());
      }
      if (range.high() instanceof String high) {
        addEnd(high, range.includesHigh());
      }
    }
  }

  private void addEnd(String text, boolean passes) {
    byte[] end = text.getBytes(StandardCharsets.UTF_8);
    if (ends.isEmpty() || !Arrays.equals(end, ends.get(ends.size() - 1))) {
      ends.add(end);
    }
    if (passes) {
      passesAt.set(ends.size() - 1);
    }
  }

  @Override
  protected int follow(Prefix read, int unit) {
    int first = firstFrom(read, unit);
    int last = firstFrom(read, unit + 1);
    if (first == last) {
      return passesBefore.get(first) ? ACCEPTED : REJECTED;
    }
    return numberOf(new Prefix(first, last, read.length + 1));
  }

  /** The first end that goes on from the prefix with this byte or a greater one. */
  private int firstFrom(Prefix read, int unit) {
    int low = read.first;
    int high = Math.min(read.last, ends.size());
    while (low < high) {
      int middle = (low + high) >>> 1;
      byte[] end = ends.get(middle);
      if (end.length > read.length && (end[read.length] & 0xFF) >= unit) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  @Override
  protected boolean acceptsAtEnd(Prefix read) {
    boolean isEnd = read.first < ends.size() && ends.get(read.first).length == read.length;
    return (isEnd ? passesAt : passesBefore).get(read.first);
  }
}
