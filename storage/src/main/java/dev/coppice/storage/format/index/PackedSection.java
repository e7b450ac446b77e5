package dev.coppice.storage.format.index;

import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.work.YieldPoint;
import dev.coppice.storage.format.arrow.ArrowColumn;
import dev.coppice.storage.format.codes.BitWriter;
import dev.coppice.storage.format.codes.Unpacking;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Numbers in an index file, as bit-packed codes of one width. Each block of them may have a base
 * that is added to its codes, so that numbers which rise slowly take few bits. Any code is one
 * unaligned load away.
 */
final class PackedSection {
  static final PackedSection EMPTY = plain(ByteBuffer.allocate(Long.BYTES), Long.BYTES);

  private static final int BLOCK_BITS = 8;
  private static final int BLOCK = 1 << BLOCK_BITS;
  private static final int HEADER_BYTES = 12;

  /** A wider code could lie in nine bytes, so it is stored as a whole long. */
  private static final int MOST_UNALIGNED_BITS = 57;

  /** Copies some of the numbers to be written to the start of an array. */
  interface Source {
    void read(int from, int count, long[] to);

    static Source of(long[] numbers) {
      return (from, count, to) -> System.arraycopy(numbers, from, to, 0, count);
    }

    static Source of(int[] numbers) {
      return (from, count, to) -> {
        for (int at = 0; at < count; at++) {
          to[at] = numbers[from + at];
        }
      };
    }
  }

  private final ByteBuffer codes;
  private final int size;
  private final int width;
  private final long mask;
  private final long[] bases;

  /** Without bases, all numbers are in one block whose base is 0. */
  private final int blockBits;

  private PackedSection(ByteBuffer codes, int size, int width, long[] bases) {
    this.codes = codes.asReadOnlyBuffer().order(ByteOrder.LITTLE_ENDIAN);
    this.size = size;
    this.width = width;
    this.mask = Unpacking.mask(width);
    this.bases = bases.length == 0 ? new long[1] : bases;
    this.blockBits = bases.length == 0 ? Integer.SIZE - 1 : BLOCK_BITS;
  }

  /** Reads what {@link #write} wrote. The buffer must go on for eight bytes after the section. */
  static PackedSection read(ByteBuffer padded) {
    long[] bases = new long[padded.getInt(8)];
    padded.position(HEADER_BYTES).asLongBuffer().get(bases);
    ByteBuffer codes = padded.position(HEADER_BYTES + Long.BYTES * bases.length).slice();
    return new PackedSection(codes, padded.getInt(0), padded.getInt(4), bases);
  }

  /** Plain numbers of so many bytes each, in a buffer that goes on for eight bytes after them. */
  static PackedSection plain(ByteBuffer padded, int bytes) {
    int size = (padded.limit() - Long.BYTES) / bytes;
    return new PackedSection(padded, size, Byte.SIZE * bytes, new long[0]);
  }

  /** The section for some numbers. Without bases, none may be negative. */
  static ByteBuffer write(Source numbers, int size, boolean hasBases) {
    long[] block = new long[BLOCK];
    long[] bases = new long[(size + BLOCK - 1) / BLOCK];
    long anyCode = 0;
    for (int from = 0; from < size; from += BLOCK) {
      int count = Math.min(BLOCK, size - from);
      numbers.read(from, count, block);
      long base = hasBases ? LongBounds.of(block, null, 0, count).least() : 0;
      bases[from / BLOCK] = base;
      for (int at = 0; at < count; at++) {
        anyCode |= block[at] - base;
      }
    }
    int bits = Long.SIZE - Long.numberOfLeadingZeros(anyCode);
    int width = bits > MOST_UNALIGNED_BITS ? Long.SIZE : bits;
    BitWriter codes = new BitWriter(size * width);
    YieldPoint.passBefore(size);
    for (int from = 0; from < size; from += BLOCK) {
      int count = Math.min(BLOCK, size - from);
      numbers.read(from, count, block);
      long base = bases[from / BLOCK];
      for (int at = 0; at < count; at++) {
        block[at] -= base;
      }
      codes.add(block, count, width);
    }
    ByteBuffer packed = codes.finish(size * width).limit((size * width + 7) / Byte.SIZE);
    int baseCount = hasBases ? bases.length : 0;
    int start = HEADER_BYTES + Long.BYTES * baseCount;
    ByteBuffer section = ArrowColumn.allocate(start + packed.limit());
    section.putInt(size).putInt(width).putInt(baseCount).asLongBuffer().put(bases, 0, baseCount);
    return section.position(start).put(packed).flip();
  }

  int size() {
    return size;
  }

  long get(int position) {
    return bases[position >>> blockBits] + code(position);
  }

  /** The number at a position, if the section has no bases. */
  long code(int position) {
    return codesFrom(position) & mask;
  }

  int width() {
    return width;
  }

  /** The code at a position in the low bits, and those after it above: 57 bits or more. */
  long codesFrom(int position) {
    return Unpacking.wordAt(codes, position * width);
  }

  /**
   * Reads the numbers at some positions, as ints. The loads do not depend on one another, so the
   * processor waits for many cache misses at once.
   */
  void gather(int[] positions, int from, int count, int[] to) {
    for (int at = 0; at < count; at++) {
      to[at] = (int) get(positions[from + at]);
    }
  }
}
