package dev.coppice.engine.file.codec;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** A finite state entropy table (RFC 8878, 4.1): each state has a symbol, and leads to others. */
final class FseTable {
  /** The normalized count of a symbol that is too rare for a whole state. */
  private static final int RARE = -1;

  private final int accuracy;
  private final int[] symbols;
  private final int[] widths;
  private final int[] bases;

  /** The counts of the symbols add up to two to the power of the accuracy. */
  FseTable(int accuracy, int[] counts) {
    this.accuracy = accuracy;
    int size = 1 << accuracy;
    symbols = new int[size];
    widths = new int[size];
    bases = new int[size];
    int common = size;
    for (int symbol = 0; symbol < counts.length; symbol++) {
      if (counts[symbol] == RARE) {
        symbols[--common] = symbol;
      }
    }
    int state = 0;
    for (int symbol = 0; symbol < counts.length; symbol++) {
      for (int each = 0; each < counts[symbol]; each++) {
        symbols[state] = symbol;
        do {
          state = (state + size / 2 + size / 8 + 3) & (size - 1);
        } while (state >= common);
      }
    }
    int[] counters = new int[counts.length];
    Arrays.setAll(counters, symbol -> Math.abs(counts[symbol]));
    for (int each = 0; each < size; each++) {
      int counter = counters[symbols[each]]++;
      widths[each] = accuracy - BackwardBits.highestBit(counter);
      bases[each] = (counter << widths[each]) - size;
    }
  }

  static FseTable ofOnly(int symbol) {
    int[] counts = new int[symbol + 1];
    counts[symbol] = 1;
    return new FseTable(0, counts);
  }

  /** Reads a table's description. */
  static FseTable read(ByteBuffer in, int highestAccuracy) {
    long offset = 8L * in.position();
    int accuracy = 5 + (int) ByteSource.bits(in, offset, 4);
    offset += 4;
    ByteSource.require(accuracy <= highestAccuracy);
    int[] counts = new int[256];
    int count = 0;
    for (int left = 1 << accuracy; left > 0; ) {
      // Values from 0 to left + 1, of which the lowest take one bit less.
      int width = BackwardBits.highestBit(left + 1) + 1;
      int shortOnes = (1 << width) - 2 - left;
      int value = (int) ByteSource.bits(in, offset, width - 1);
      if (value < shortOnes) {
        width--;
      } else if (ByteSource.bits(in, offset + width - 1, 1) == 1) {
        value += (1 << (width - 1)) - shortOnes;
      }
      offset += width;
      counts[count++] = value - 1;
      left -= Math.abs(value - 1);
      for (int zeros = value == 1 ? 3 : 0; zeros == 3; offset += 2) {
        zeros = (int) ByteSource.bits(in, offset, 2);
        count += zeros;
      }
    }
    in.position((int) ((offset + 7) / 8));
    return new FseTable(accuracy, Arrays.copyOf(counts, count));
  }

  /**
   * A word for each state, for symbols that stand for a base and so many further bits. From the
   * lowest byte up it has those bits, the bits of the next state, that state's base in two bytes,
   * and the symbol's base.
   */
  long[] packed(int[] symbolBases, int[] extraBits) {
    long[] states = new long[symbols.length];
    for (int state = 0; state < states.length; state++) {
      int symbol = symbols[state];
      states[state] =
          (long) symbolBases[symbol] << 32
              | (long) bases[state] << 16
              | (long) widths[state] << 8
              | extraBits[symbol];
    }
    return states;
  }

  int firstState(BackwardBits bits) {
    return bits.read(accuracy);
  }

  int symbolOf(int state) {
    return symbols[state];
  }

  int stateAfter(int state, BackwardBits bits) {
    return bases[state] + bits.read(widths[state]);
  }
}
