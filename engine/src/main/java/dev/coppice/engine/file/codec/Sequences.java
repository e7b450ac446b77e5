package dev.coppice.engine.file.codec;

import com.google.common.primitives.Ints;
import dev.coppice.storage.core.vector.LittleEndian;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The second part of Zstandard's blocks (RFC 8878, 3.1.1.3.2), which says where the literals go and
 * what is repeated between them. An object is what one frame keeps from block to block.
 */
final class Sequences {
  /** How far beyond its end a copy may read and write. */
  static final int SLACK = 2 * Long.BYTES;

  /** One of the three numbers of a sequence: a symbol's base, and so many further bits. */
  private static final class Field {
    private final int[] bases;
    private final int[] extraBits;
    private final int highestAccuracy;
    private final long[] usual;

    /** Each character is a symbol's normalized count, and a dash a rare symbol. */
    Field(int first, int[] extraBits, int highestAccuracy, int accuracy, String counts) {
      this.extraBits = extraBits;
      this.highestAccuracy = highestAccuracy;
      bases = new int[extraBits.length];
      Arrays.setAll(
          bases, code -> code == 0 ? first : bases[code - 1] + (1 << extraBits[code - 1]));
      usual =
          new FseTable(
                  accuracy, counts.chars().map(each -> each == '-' ? -1 : each - '0').toArray())
              .packed(bases, extraBits);
    }

    long[] table(int mode, ByteBuffer in, long[] last) {
      return switch (mode & 3) {
        case Zstandard.RAW -> usual;
        case Zstandard.RUN -> FseTable.ofOnly(in.get() & 0xFF).packed(bases, extraBits);
        case Zstandard.CODED -> FseTable.read(in, highestAccuracy).packed(bases, extraBits);
        default -> last;
      };
    }
  }

  private static final Field LITERAL_LENGTH =
      new Field(
          0,
          afterZeros(16, 1, 1, 1, 1, 2, 2, 3, 3, 4, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16),
          9,
          6,
          "43222222222221112222222223211111----");
  private static final Field OFFSET =
      new Field(
          1, IntStream.range(0, Integer.SIZE - 1).toArray(), 8, 5, "111111222111111111111111-----");
  private static final Field MATCH_LENGTH =
      new Field(
          3,
          afterZeros(32, 1, 1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16),
          9,
          6,
          "143222222" + "1".repeat(37) + "-------");

  /** So many are decoded before they are carried out. Two short loops fit the registers. */
  private static final int STRIDE = 256;

  private final int[] decoded = new int[3 * STRIDE];
  private long[] literalLengths = LITERAL_LENGTH.usual;
  private long[] offsets = OFFSET.usual;
  private long[] matchLengths = MATCH_LENGTH.usual;
  private int latest = 1;
  private int second = 4;
  private int third = 8;
  private int literalState;
  private int offsetState;
  private int matchState;
  private int bitsLeft;
  private int literalsUsed;

  private static int[] afterZeros(int zeros, int... rest) {
    return Ints.concat(new int[zeros], rest);
  }

  /**
   * Writes a block to a part of an array, and returns where it ends.
   *
   * @param literals has {@link #SLACK} after so many
   */
  int write(ByteBuffer in, byte[] literals, int literalCount, byte[] out, int from, int limit) {
    int first = in.get() & 0xFF;
    int count =
        first < 128
            ? first
            : first < 255 ? (first - 128) << 8 | (in.get() & 0xFF) : in.getChar() + 0x7F00;
    int end = from;
    literalsUsed = 0;
    if (count > 0) {
      int modes = in.get();
      literalLengths = LITERAL_LENGTH.table(modes >> 6, in, literalLengths);
      offsets = OFFSET.table(modes >> 4, in, offsets);
      matchLengths = MATCH_LENGTH.table(modes >> 2, in, matchLengths);
      BackwardBits bits = new BackwardBits(in);
      literalState = bits.read(BackwardBits.highestBit(literalLengths.length));
      offsetState = bits.read(BackwardBits.highestBit(offsets.length));
      matchState = bits.read(BackwardBits.highestBit(matchLengths.length));
      bitsLeft = bits.left();
      int unused = 0;
      for (int left = count; left > 0; left -= STRIDE) {
        unused = decode(bits, Math.min(STRIDE, left));
        end = carryOut(Math.min(STRIDE, left), literals, out, end, limit);
      }
      ByteSource.require(bitsLeft + unused == 0);
    }
    int rest = literalCount - literalsUsed;
    ByteSource.require(rest >= 0 && rest <= limit - end);
    System.arraycopy(literals, literalsUsed, out, end, rest);
    return end + rest;
  }

  /** Returns the bits that the last took for its next states, which a block's last has not. */
  private int decode(BackwardBits bits, int count) {
    long[] ofLiterals = literalLengths;
    long[] ofOffsets = offsets;
    long[] ofMatches = matchLengths;
    int[] numbers = decoded;
    int literalAt = literalState;
    int offsetAt = offsetState;
    int matchAt = matchState;
    int left = bitsLeft;
    int forStates = 0;
    for (int at = 0; at < count; at++) {
      long literal = ofLiterals[literalAt & (ofLiterals.length - 1)];
      long offset = ofOffsets[offsetAt & (ofOffsets.length - 1)];
      long match = ofMatches[matchAt & (ofMatches.length - 1)];
      // Shifts heed only the low bits of a count, so the words need no masks.
      long window = bits.window(left);
      numbers[3 * at + 2] = (int) (offset >>> 32) + BackwardBits.top(window, (int) offset);
      numbers[3 * at + 1] = (int) (match >>> 32) + BackwardBits.top(window << offset, (int) match);
      int taken = (int) (offset + match) & 0xFF;
      long widths = literal + match + offset;
      forStates = (int) (widths >>> 8) & 0xFF;
      int all = ((int) widths & 0xFF) + forStates;
      window = all <= BackwardBits.WINDOW ? window << taken : bits.window(left - taken);
      numbers[3 * at] = (int) (literal >>> 32) + BackwardBits.top(window, (int) literal);
      window <<= literal;
      literalAt = ((int) literal >>> 16) + BackwardBits.top(window, (int) literal >>> 8);
      window <<= (int) literal >>> 8;
      matchAt = ((int) match >>> 16) + BackwardBits.top(window, (int) match >>> 8);
      window <<= (int) match >>> 8;
      offsetAt = ((int) offset >>> 16) + BackwardBits.top(window, (int) offset >>> 8);
      left -= all;
    }
    literalState = literalAt;
    offsetState = offsetAt;
    matchState = matchAt;
    bitsLeft = left;
    return forStates;
  }

  private int carryOut(int count, byte[] literals, byte[] out, int from, int limit) {
    int[] numbers = decoded;
    int used = literalsUsed;
    int end = from;
    int distance = latest;
    int before = second;
    int earliest = third;
    for (int at = 0; at < count; at++) {
      int literalLength = numbers[3 * at];
      int matchLength = numbers[3 * at + 1];
      int offset = numbers[3 * at + 2];
      // The offsets 1 to 3 name recent distances, and one further back if no literal comes first.
      if (offset > 3) {
        earliest = before;
        before = distance;
        distance = offset - 3;
      } else if (offset > 1 || literalLength == 0) {
        int age = literalLength == 0 ? offset : offset - 1;
        int recent = age == 1 ? before : age == 2 ? earliest : distance - 1;
        earliest = age == 1 ? earliest : before;
        before = distance;
        distance = recent;
      }
      int match = end + literalLength;
      int room = limit - match - matchLength;
      if (room < SLACK || distance < Long.BYTES) {
        ByteSource.require(room >= 0);
        System.arraycopy(literals, used, out, end, literalLength);
        Repeats.copy(out, match, distance, matchLength);
      } else {
        copy(literals, used, out, end, literalLength);
        copy(out, match - distance, out, match, matchLength);
      }
      used += literalLength;
      end = match + matchLength;
    }
    literalsUsed = used;
    latest = distance;
    second = before;
    third = earliest;
    return end;
  }

  /** Most are short, and a loop would cost more to start than to run. */
  private static void copy(byte[] source, int from, byte[] out, int to, int length) {
    LittleEndian.set(out, to, LittleEndian.get(source, from));
    if (length > Long.BYTES) {
      copyTwoWords(source, from + Long.BYTES, out, to + Long.BYTES);
      // A loop that counts longs is left as it is by the compiler, and not unrolled.
      for (long at = Long.BYTES + SLACK; at < length; at += SLACK) {
        copyTwoWords(source, from + (int) at, out, to + (int) at);
      }
    }
  }

  private static void copyTwoWords(byte[] source, int from, byte[] out, int to) {
    LittleEndian.set(out, to, LittleEndian.get(source, from));
    LittleEndian.set(out, to + Long.BYTES, LittleEndian.get(source, from + Long.BYTES));
  }
}
