package dev.coppice.storage.format.codes;

import dev.coppice.storage.core.vector.LittleEndian;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.format.arrow.ArrowColumn;
import dev.coppice.storage.format.arrow.ColumnEncoding;
import dev.coppice.storage.format.arrow.ColumnPart;
import dev.coppice.storage.format.arrow.FieldProperties;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Stored codes, which any number of threads may read. Single codes are gathered where they lie. A
 * run of them is unpacked into {@link Lanes}, where tests and sums are the same for all encodings;
 * for that, and for whatever gives ints, the codes must {@link #fitInts}.
 */
public abstract sealed class Codes permits BitPackedCodes, RunLengthCodes, DeltaCodes {
  private final int bits;

  Codes(int bits) {
    this.bits = bits;
  }

  /** The codes of a column, or the offsets of its texts. */
  public static Codes of(ArrowColumn column) {
    int bits = Integer.parseInt(column.property(FieldProperties.BITS));
    ByteBuffer packed = column.part(ColumnPart.CODES);
    Codes codes =
        column.encodings().contains(ColumnEncoding.DELTA)
            ? new DeltaCodes(bits, column.part(ColumnPart.FRAMES), packed)
            : new BitPackedCodes(bits, packed);
    return column.encodings().contains(ColumnEncoding.RUN_LENGTH)
        ? new RunLengthCodes(column.part(ColumnPart.RUN_STARTS), codes)
        : codes;
  }

  /** Adds what {@link #of} reads. */
  public abstract void addTo(ArrowColumn.Builder column);

  /** The length of the parts. */
  abstract int bytes();

  /** No code has more. */
  final int bits() {
    return bits;
  }

  public final boolean fitInts() {
    return bits < Integer.SIZE;
  }

  /** The bytes of a code that is unpacked. */
  public int laneBytes() {
    return Lanes.bytesFor(bits);
  }

  /** Puts the codes of some rows in an array, which may be that of the rows. */
  public abstract void gather(int[] rows, int count, int[] codes);

  /** Puts the rows' {@code (code + base) * factor} in an array. */
  public abstract void gather(int[] rows, int count, long base, long factor, long[] values);

  /** Puts a run's {@code (code + base) * factor} in an array. */
  public void read(int first, int count, long base, long factor, long[] values) {
    gather(RowNumbers.range(first, count), count, base, factor, values);
  }

  /** The codes of a run, in lanes. Those that follow hold anything. */
  abstract byte[] unpack(int first, int count, Lanes lanes);

  /** What gathering a code costs, cache misses aside: roughly, in nanoseconds. */
  public abstract double gatherCost();

  abstract double unpackCost();

  /** As {@link #unpack}, but perhaps a view of the file. */
  ByteBuffer view(int first, int count, Lanes lanes) {
    return ByteBuffer.wrap(unpack(first, count, lanes)).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** A run's codes in a new array of bytes, shorts or ints, as wide as their lanes. */
  public final Object copy(int first, int count, Lanes lanes) {
    if (laneBytes() == 1) {
      byte[] codes = new byte[count];
      view(first, count, lanes).get(0, codes);
      return codes;
    } else if (laneBytes() == 2) {
      short[] codes = new short[count];
      view(first, count, lanes).asShortBuffer().get(0, codes);
      return codes;
    }
    int[] codes = new int[count];
    read(first, count, lanes, codes);
    return codes;
  }

  /** Puts a run's codes in an array. */
  public final void read(int first, int count, Lanes lanes, int[] codes) {
    switch (laneBytes()) {
      case 1 -> widenBytes(unpack(first, count, lanes), count, codes);
      case 2 -> widenShorts(unpack(first, count, lanes), count, codes);
      default -> view(first, count, lanes).asIntBuffer().get(0, codes, 0, count);
    }
  }

  /** Sets a bit for each row of a run that passes, and clears the others. The count is of 64s. */
  public void flag(CodeTest test, int first, int count, Lanes lanes, byte[] flags) {
    test.flag(unpack(first, count, lanes), laneBytes(), count / 8, flags);
  }

  /** What {@link #flag} costs for a row. */
  public double flagCost(CodeTest test) {
    return unpackCost() + test.cost(laneBytes());
  }

  /** The sum of the flagged codes of a run. The count is of 64s. */
  public final long sum(int first, int count, Lanes lanes, byte[] flags) {
    return LaneSums.of(unpack(first, count, lanes), laneBytes(), count / 8, flags);
  }

  // Here and in the subclasses, each loop is a method of its own, so that C2 compiles it whole.

  private static void widenBytes(byte[] lanes, int count, int[] codes) {
    for (int i = 0; i < count; i++) {
      codes[i] = lanes[i] & 0xFF;
    }
  }

  private static void widenShorts(byte[] lanes, int count, int[] codes) {
    for (int i = 0; i < count; i++) {
      codes[i] = LittleEndian.getUnsignedShort(lanes, 2 * i);
    }
  }
}
