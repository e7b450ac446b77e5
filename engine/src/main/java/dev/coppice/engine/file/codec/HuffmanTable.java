package dev.coppice.engine.file.codec;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** The code of Zstandard's literals (RFC 8878, 4.2). */
final class HuffmanTable {
  private static final int LONGEST_CODE = 12;

  private final int width;

  /** By the next bits: how many of them are a code in the low byte, and above it the symbol. */
  private final short[] entries;

  /** Reads a table's description. */
  HuffmanTable(ByteBuffer in) {
    int[] weights = new int[256];
    int header = in.get() & 0xFF;
    int count =
        header < 128
            ? readCompressed(ByteSource.take(in, header), weights)
            : readNibbles(in, header - 127, weights);
    int total = 0;
    for (int symbol = 0; symbol < count; symbol++) {
      ByteSource.require(weights[symbol] <= LONGEST_CODE);
      total += (1 << weights[symbol]) / 2;
    }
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
          Arrays.fill(entries, filled, end, (short) (symbol << 8 | (width + 1 - weight)));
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

  /** Fills the start of an array from one stream. */
  void decodeOne(ByteBuffer stream, byte[] out, int count) {
    BackwardBits bits = new BackwardBits(stream);
    finish(bits, bits.left(), out, 0, count);
  }

  /** The same from four, which each give a quarter. They go in step, so that none waits. */
  void decodeFour(ByteBuffer streams, byte[] out, int count) {
    int[] lengths = {streams.getChar(), streams.getChar(), streams.getChar()};
    BackwardBits first = new BackwardBits(ByteSource.take(streams, lengths[0]));
    BackwardBits second = new BackwardBits(ByteSource.take(streams, lengths[1]));
    BackwardBits third = new BackwardBits(ByteSource.take(streams, lengths[2]));
    BackwardBits fourth = new BackwardBits(streams);
    int quarter = (count + 3) / 4;
    int inFirst = first.left();
    int inSecond = second.left();
    int inThird = third.left();
    int inFourth = fourth.left();
    int at = 0;
    for (; at + 4 <= count - 3 * quarter; at += 4) {
      inFirst -= fourSymbols(first.window(inFirst), out, at);
      inSecond -= fourSymbols(second.window(inSecond), out, quarter + at);
      inThird -= fourSymbols(third.window(inThird), out, 2 * quarter + at);
      inFourth -= fourSymbols(fourth.window(inFourth), out, 3 * quarter + at);
    }
    finish(first, inFirst, out, at, quarter);
    finish(second, inSecond, out, quarter + at, 2 * quarter);
    finish(third, inThird, out, 2 * quarter + at, 3 * quarter);
    finish(fourth, inFourth, out, 3 * quarter + at, count);
  }

  /** Returns how many bits they took. A shift heeds only the low bits of an entry. */
  private int fourSymbols(long window, byte[] out, int at) {
    int one = entryAt(window);
    int two = entryAt(window << one);
    int three = entryAt(window << one << two);
    int four = entryAt(window << one << two << three);
    out[at + 3] = (byte) (four >> 8);
    out[at] = (byte) (one >> 8);
    out[at + 1] = (byte) (two >> 8);
    out[at + 2] = (byte) (three >> 8);
    return (one + two + three + four) & 0xFF;
  }

  private int entryAt(long window) {
    return entries[(int) (window >>> -width) & (entries.length - 1)];
  }

  private void finish(BackwardBits bits, int bitsLeft, byte[] out, int from, int to) {
    int left = bitsLeft;
    for (int at = from; at < to; at++) {
      int entry = entryAt(bits.window(left));
      out[at] = (byte) (entry >> 8);
      left -= entry & 0xFF;
    }
    ByteSource.require(left == 0);
  }
}
