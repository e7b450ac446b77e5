package dev.coppice.engine.file.codec;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** The code of Zstandard's literals (RFC 8878, 4.2). */
final class HuffmanTable {
  private static final int LONGEST_CODE = 12;

  private final int width;

  /** By the next bits: the symbol in the low byte, and above it how many of them are its code. */
  private final short[] entries;

  /** Reads a table's description. */
  HuffmanTable(ByteBuffer in) {
    int[] weights = new int[256];
    int header = in.get() & 0xFF;
    int count =
        header < 128
            ? readCompressed(ByteSource.take(in, header), weights)
            : readNibbles(in, header - 127, weights);
    int total = Arrays.stream(weights).map(weight -> (1 << weight) / 2).sum();
    width = BackwardBits.highestBit(total) + 1;
    // The last weight is what the others leave over.
    int rest = (1 << width) - total;
    ByteSource.require(total > 0 && width <= LONGEST_CODE && Integer.bitCount(rest) == 1);
    weights[count] = BackwardBits.highestBit(rest) + 1;
    entries = new short[1 << width];
    int filled = 0;
    for (int weight = 1; weight <= width; weight++) {
      for (int symbol = 0; symbol <= count; symbol++) {
        if (weights[symbol] == weight) {
          int end = filled + (1 << (weight - 1));
          Arrays.fill(entries, filled, end, (short) ((width + 1 - weight) << 8 | symbol));
          filled = end;
        }
      }
    }
  }

  private static int readNibbles(ByteBuffer in, int count, int[] weights) {
    ByteBuffer nibbles = ByteSource.take(in, (count + 1) / 2);
    for (int at = 0; at < count; at++) {
      weights[at] = (nibbles.get(at / 2) >> (at % 2 == 0 ? 4 : 0)) & 15;
    }
    return count;
  }

  /** Two states take turns, until one of them reads past the end. */
  private static int readCompressed(ByteBuffer in, int[] weights) {
    FseTable table = FseTable.read(in, 6);
    BackwardBits bits = new BackwardBits(in);
    int[] states = {table.firstState(bits), table.firstState(bits)};
    int count = 0;
    do {
      weights[count] = table.symbolOf(states[count % 2]);
      states[count % 2] = table.stateAfter(states[count % 2], bits);
      count++;
    } while (bits.left() >= 0);
    weights[count] = table.symbolOf(states[count % 2]);
    return count + 1;
  }

  /** Fills a part of an array from one stream. */
  void decode(ByteBuffer stream, byte[] out, int from, int to) {
    BackwardBits bits = new BackwardBits(stream);
    for (int at = from; at < to; at++) {
      int entry = entries[bits.peek(width)];
      out[at] = (byte) entry;
      bits.skip(entry >>> 8);
    }
    ByteSource.require(bits.left() == 0);
  }
}
