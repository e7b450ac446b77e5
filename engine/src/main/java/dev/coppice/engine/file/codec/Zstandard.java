package dev.coppice.engine.file.codec;

import static java.util.Objects.requireNonNull;

import com.dynatrace.hash4j.hashing.Hashing;
import com.google.common.primitives.Ints;
import dev.coppice.storage.core.work.YieldPoint;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Decodes Zstandard (RFC 8878) without dictionaries. An object is the state within one frame. */
public final class Zstandard {
  private static final int MAGIC = 0xFD2FB528;
  private static final int SKIPPABLE_MAGIC = 0x184D2A50;

  // The forms of a block and of its literals. The last repeats the table of the block before.
  private static final int RAW = 0;
  private static final int RUN = 1;
  private static final int CODED = 2;

  private static final int[] LITERAL_BITS =
      afterZeros(16, 1, 1, 1, 1, 2, 2, 3, 3, 4, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16);
  private static final int[] MATCH_BITS =
      afterZeros(32, 1, 1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16);
  private static final int[] LITERAL_BASES = bases(0, LITERAL_BITS);
  private static final int[] MATCH_BASES = bases(3, MATCH_BITS);

  private static final FseTable USUAL_LITERALS = usual(6, "43222222222221112222222223211111----");
  private static final FseTable USUAL_OFFSETS = usual(5, "111111222111111111111111-----");
  private static final FseTable USUAL_MATCHES = usual(6, "143222222" + "1".repeat(37) + "-------");

  private final MatchOutput out;
  private final int[] recentOffsets = {1, 4, 8};
  private @Nullable HuffmanTable huffman;
  private FseTable literalLengths = USUAL_LITERALS;
  private FseTable offsets = USUAL_OFFSETS;
  private FseTable matchLengths = USUAL_MATCHES;

  private Zstandard(MatchOutput out) {
    this.out = out;
  }

  private static int[] afterZeros(int zeros, int... rest) {
    return Ints.concat(new int[zeros], rest);
  }

  private static int[] bases(int first, int[] extraBits) {
    int[] bases = new int[extraBits.length];
    Arrays.setAll(bases, code -> code == 0 ? first : bases[code - 1] + (1 << extraBits[code - 1]));
    return bases;
  }

  /** Each character is a symbol's normalized count, and a dash a rare symbol. */
  private static FseTable usual(int accuracy, String counts) {
    return new FseTable(
        accuracy, counts.chars().map(each -> each == '-' ? -1 : each - '0').toArray());
  }

  public static void decompress(ByteBuffer in, byte[] plain) {
    MatchOutput out = new MatchOutput(plain);
    while (in.hasRemaining()) {
      int magic = in.getInt();
      if ((magic & ~15) == SKIPPABLE_MAGIC) {
        ByteSource.take(in, in.getInt());
      } else {
        ByteSource.require(magic == MAGIC);
        int start = out.size();
        if (new Zstandard(out).frame(in)) {
          ByteSource.require(
              in.getInt()
                  == (int) Hashing.xxh64().hashBytesToLong(plain, start, out.size() - start));
        }
      }
    }
    out.requireFull();
  }

  /** Returns whether a checksum follows. */
  private boolean frame(ByteBuffer in) {
    int flags = in.get() & 0xFF;
    int hasNoWindow = (flags >>> 5) & 1;
    ByteSource.take(in, 1 - hasNoWindow);
    ByteSource.require(ByteSource.unsigned(in, (1 << (flags & 3)) / 2) == 0);
    ByteSource.take(in, flags >>> 6 == 0 ? hasNoWindow : 1 << (flags >>> 6));
    int header;
    do {
      YieldPoint.pass();
      header = (int) ByteSource.unsigned(in, 3);
      int size = header >>> 3;
      switch ((header >>> 1) & 3) {
        case RAW -> out.copy(in, size);
        case RUN -> out.fill(in.get(), size);
        case CODED -> block(ByteSource.take(in, size));
        default -> ByteSource.require(false);
      }
    } while ((header & 1) == 0);
    return (flags & 4) != 0;
  }

  private void block(ByteBuffer in) {
    ByteBuffer literals = literals(in);
    int first = in.get() & 0xFF;
    int count =
        first < 128
            ? first
            : first < 255 ? (first - 128) << 8 | (in.get() & 0xFF) : in.getChar() + 0x7F00;
    if (count > 0) {
      int modes = in.get();
      literalLengths = table(modes >> 6, in, 9, USUAL_LITERALS, literalLengths);
      offsets = table(modes >> 4, in, 8, USUAL_OFFSETS, offsets);
      matchLengths = table(modes >> 2, in, 9, USUAL_MATCHES, matchLengths);
      sequences(count, new BackwardBits(in), literals);
    }
    out.copy(literals, literals.remaining());
  }

  private ByteBuffer literals(ByteBuffer in) {
    int first = in.get(in.position());
    int form = first & 3;
    int sizing = (first >> 2) & 3;
    if (form == RAW || form == RUN) {
      int size =
          (int)
              (sizing % 2 == 0
                  ? ByteSource.unsigned(in, 1) >>> 3
                  : ByteSource.unsigned(in, 2 + sizing / 2) >>> 4);
      if (form == RAW) {
        return ByteSource.take(in, size);
      }
      byte[] run = new byte[size];
      Arrays.fill(run, in.get());
      return ByteBuffer.wrap(run);
    }
    int width = 6 + 4 * Math.max(1, sizing);
    long sizes = ByteSource.unsigned(in, (4 + 2 * width) / 8) >>> 4;
    byte[] literals = new byte[(int) (sizes & ((1 << width) - 1))];
    ByteBuffer coded = ByteSource.take(in, (int) (sizes >>> width));
    huffman = form == CODED ? new HuffmanTable(coded) : requireNonNull(huffman);
    int[] lengths =
        sizing == 0 ? new int[0] : new int[] {coded.getChar(), coded.getChar(), coded.getChar()};
    int quarter = (literals.length + 3) / 4;
    for (int at = 0; at < lengths.length; at++) {
      huffman.decode(
          ByteSource.take(coded, lengths[at]), literals, at * quarter, (at + 1) * quarter);
    }
    huffman.decode(coded, literals, lengths.length * quarter, literals.length);
    return ByteBuffer.wrap(literals);
  }

  private static FseTable table(
      int mode, ByteBuffer in, int highestAccuracy, FseTable usual, FseTable last) {
    return switch (mode & 3) {
      case RAW -> usual;
      case RUN -> FseTable.ofOnly(in.get() & 0xFF);
      case CODED -> FseTable.read(in, highestAccuracy);
      default -> last;
    };
  }

  private void sequences(int count, BackwardBits bits, ByteBuffer literals) {
    int literalState = literalLengths.firstState(bits);
    int offsetState = offsets.firstState(bits);
    int matchState = matchLengths.firstState(bits);
    for (int left = count; left > 0; left--) {
      int offsetCode = offsets.symbolOf(offsetState);
      int matchCode = matchLengths.symbolOf(matchState);
      int literalCode = literalLengths.symbolOf(literalState);
      ByteSource.require(offsetCode < Integer.SIZE - 1);
      int offset = (1 << offsetCode) + bits.read(offsetCode);
      int matchLength = MATCH_BASES[matchCode] + bits.read(MATCH_BITS[matchCode]);
      int literalLength = LITERAL_BASES[literalCode] + bits.read(LITERAL_BITS[literalCode]);
      out.copy(literals, literalLength);
      out.repeat(distance(offset, literalLength), matchLength);
      if (left > 1) {
        literalState = literalLengths.stateAfter(literalState, bits);
        matchState = matchLengths.stateAfter(matchState, bits);
        offsetState = offsets.stateAfter(offsetState, bits);
      }
    }
    ByteSource.require(bits.left() == 0);
  }

  /** The offsets 1 to 3 name recent distances, and one further back if no literal comes first. */
  private int distance(int offset, int literalLength) {
    int age = offset > 3 ? 3 : literalLength == 0 ? offset : offset - 1;
    int distance = offset > 3 ? offset - 3 : age == 3 ? recentOffsets[0] - 1 : recentOffsets[age];
    for (int at = Math.min(age, 2); at > 0; at--) {
      recentOffsets[at] = recentOffsets[at - 1];
    }
    recentOffsets[0] = distance;
    return distance;
  }
}
