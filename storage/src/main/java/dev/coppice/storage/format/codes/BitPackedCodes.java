package dev.coppice.storage.format.codes;

import dev.coppice.storage.format.arrow.ArrowColumn;
import dev.coppice.storage.format.arrow.ColumnEncoding;
import dev.coppice.storage.format.arrow.ColumnPart;
import dev.coppice.storage.format.arrow.FieldProperties;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;

/** Codes of one width, back to back. */
public final class BitPackedCodes extends Codes {
  private final int width;
  private final ByteBuffer packed;

  /** Whether the codes are stored as their lanes have them. */
  private final boolean isAligned;

  BitPackedCodes(int bits, ByteBuffer packed) {
    super(bits);
    this.width = Unpacking.widthFor(bits);
    this.isAligned = width == 8 * laneBytes();
    // Read-only, so that the loops meet just two classes of buffer, and C2 inlines both.
    this.packed = packed.asReadOnlyBuffer().order(ByteOrder.LITTLE_ENDIAN);
  }

  @Override
  public void addTo(ArrowColumn.Builder column) {
    column.encoding(ColumnEncoding.BIT_PACKED).property(FieldProperties.BITS, bits());
    column.part(ColumnPart.CODES, packed);
  }

  @Override
  int bytes() {
    return packed.limit();
  }

  @Override
  public void gather(int[] rows, int count, int[] codes) {
    int stride = width;
    int mask = (int) Unpacking.mask(stride);
    for (int i = 0; i < count; i++) {
      codes[i] = (int) Unpacking.wordAt(packed, rows[i] * stride) & mask;
    }
  }

  @Override
  public void gather(int[] rows, int count, long base, long factor, long[] values) {
    int stride = width;
    long mask = Unpacking.mask(stride);
    for (int i = 0; i < count; i++) {
      values[i] = (Unpacking.wordAt(packed, rows[i] * stride) & mask) * factor + base * factor;
    }
  }

  @Override
  public void read(int first, int count, long base, long factor, long[] values) {
    int stride = width;
    long mask = Unpacking.mask(stride);
    for (int i = 0, bit = first * stride; i < count; i++, bit += stride) {
      values[i] = (Unpacking.wordAt(packed, bit) & mask) * factor + base * factor;
    }
  }

  @Override
  byte[] unpack(int first, int count, Lanes lanes) {
    byte[] room = lanes.room(count, laneBytes());
    if (isAligned) {
      packed.get(first * laneBytes(), room, 0, count * laneBytes());
    } else if (laneBytes() == 1) {
      Unpacking.toBytes(packed, first * width, width, count, room);
    } else if (laneBytes() == 2) {
      Unpacking.toShorts(packed, first * width, width, count, room);
    } else {
      Unpacking.toInts(packed, first * width, width, count, room);
    }
    return room;
  }

  @Override
  double unpackCost() {
    return isAligned ? 0 : 0.1 * laneBytes();
  }

  @Override
  public double gatherCost() {
    return 1;
  }

  @Override
  ByteBuffer view(int first, int count, Lanes lanes) {
    return isAligned
        ? packed.slice(first * laneBytes(), count * laneBytes()).order(ByteOrder.LITTLE_ENDIAN)
        : super.view(first, count, lanes);
  }

  /** The sum of a run of any length and width, without unpacking it. It wraps around. */
  public long sum(int first, int count) {
    if (width == 0) {
      return 0;
    }
    int lanes = 8 / laneBytes();
    int words = count / lanes;
    // Every other code has its neighbour's place to grow into, which lasts for so many words.
    int step = lanes == 1 ? words : 1 << Math.min(width - 1, 20);
    long evens = 0;
    for (int lane = 0; lane < lanes; lane += 2) {
      evens |= Unpacking.mask(width) << (lane * width);
    }
    long total = 0;
    for (int done = 0; done < words; done += step) {
      int bit = (first + done * lanes) * width;
      int some = Math.min(step, words - done);
      if (lanes == 1) {
        total += sumSingles(packed, bit, width, some);
        continue;
      }
      long sums =
          isAligned && bit % Long.SIZE == 0
              ? sumPairs(packed.asLongBuffer(), bit / Long.SIZE, width, some, evens)
              : sumPairs(packed, bit, width, lanes * width, some, evens);
      for (int lane = 0; lane < lanes; lane += 2) {
        total += (sums >>> (lane * width)) & Unpacking.mask(2 * width);
      }
    }
    return total + sumSingles(packed, (first + words * lanes) * width, width, count % lanes);
  }

  private static long sumSingles(ByteBuffer packed, int bit, int width, int count) {
    long mask = Unpacking.mask(width);
    long total = 0;
    for (int i = 0; i < count; i++, bit += width) {
      total += Unpacking.wordAt(packed, bit) & mask;
    }
    return total;
  }

  private static long sumPairs(
      ByteBuffer packed, int bit, int width, int stride, int words, long evens) {
    long sums = 0;
    for (int i = 0; i < words; i++, bit += stride) {
      long word = Unpacking.wordAt(packed, bit);
      sums += (word & evens) + ((word >>> width) & evens);
    }
    return sums;
  }

  private static long sumPairs(LongBuffer packed, int from, int width, int words, long evens) {
    long sums = 0;
    for (int i = 0; i < words; i++) {
      long word = packed.get(from + i);
      sums += (word & evens) + ((word >>> width) & evens);
    }
    return sums;
  }
}
