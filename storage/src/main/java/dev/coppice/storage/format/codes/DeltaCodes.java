package dev.coppice.storage.format.codes;

import dev.coppice.storage.core.vector.LittleEndian;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.format.arrow.ArrowColumn;
import dev.coppice.storage.format.arrow.ColumnEncoding;
import dev.coppice.storage.format.arrow.ColumnPart;
import dev.coppice.storage.format.arrow.FieldProperties;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Codes that rise or drift. Each group of them has a frame: a start, a step, and a width for its
 * deltas. A code is {@code start + position * step + delta}, so unlike a chain of differences, any
 * one can be read alone.
 */
final class DeltaCodes extends Codes {
  static final int GROUP = 256;

  /** The start, the step, and the bit where the deltas begin with their width in the upper half. */
  private static final int FRAME_BYTES = 24;

  private final ByteBuffer frames;
  private final ByteBuffer deltas;

  DeltaCodes(int bits, ByteBuffer frames, ByteBuffer deltas) {
    super(bits);
    this.frames = frames.asReadOnlyBuffer().order(ByteOrder.LITTLE_ENDIAN);
    this.deltas = deltas.asReadOnlyBuffer().order(ByteOrder.LITTLE_ENDIAN);
  }

  static Codes encode(Codes plain, int count) {
    ByteBuffer frames = ArrowColumn.allocate(FRAME_BYTES * ((count + GROUP - 1) / GROUP));
    BitWriter deltas = new BitWriter(count * Unpacking.widthFor(plain.bits()));
    long[] group = new long[GROUP];
    for (int first = 0; first < count; first += GROUP) {
      int size = Math.min(GROUP, count - first);
      plain.read(first, size, 0, 1, group);
      long step = Math.floorDiv(group[size - 1] - group[0] + size / 2, Math.max(1, size - 1));
      LongBounds sloped = boundsAlong(step, group, size);
      LongBounds level = LongBounds.of(group, null, 0, size);
      step = sloped.spanBits() < level.spanBits() ? step : 0;
      LongBounds bounds = step == 0 ? level : sloped;
      // Codes of 64 bits wrap around, and so does reading them.
      int width = Unpacking.widthFor(bounds.spanBits());
      for (int i = 0; i < size; i++) {
        group[i] -= bounds.least() + i * step;
      }
      frames.putLong(bounds.least()).putLong(step).putInt(deltas.bitCount()).putInt(width);
      deltas.add(group, size, width);
    }
    return new DeltaCodes(plain.bits(), frames.flip(), deltas.finish(deltas.bitCount()));
  }

  private static LongBounds boundsAlong(long step, long[] codes, int count) {
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    for (int i = 0; i < count; i++) {
      least = Math.min(least, codes[i] - i * step);
      greatest = Math.max(greatest, codes[i] - i * step);
    }
    return new LongBounds(least, greatest);
  }

  @Override
  public void addTo(ArrowColumn.Builder column) {
    column.encoding(ColumnEncoding.DELTA).property(FieldProperties.BITS, bits());
    column.part(ColumnPart.FRAMES, frames).part(ColumnPart.CODES, deltas);
  }

  @Override
  int bytes() {
    return frames.limit() + deltas.limit();
  }

  @Override
  public int laneBytes() {
    return Math.max(Integer.BYTES, super.laneBytes());
  }

  @Override
  public void gather(int[] rows, int count, int[] codes) {
    for (int i = 0; i < count; i++) {
      codes[i] = (int) codeAt(rows[i]);
    }
  }

  @Override
  public void gather(int[] rows, int count, long base, long factor, long[] values) {
    for (int i = 0; i < count; i++) {
      values[i] = (codeAt(rows[i]) + base) * factor;
    }
  }

  private long codeAt(int row) {
    int frame = (row >>> 8) * FRAME_BYTES;
    int position = row & (GROUP - 1);
    long place = frames.getLong(frame + 16);
    int width = (int) (place >>> 32);
    long delta = Unpacking.wordAt(deltas, (int) place + position * width) & Unpacking.mask(width);
    return frames.getLong(frame) + position * frames.getLong(frame + 8) + delta;
  }

  @Override
  public void read(int first, int count, long base, long factor, long[] values) {
    for (int done = 0; done < count; ) {
      Frame frame = frameAt(first + done, count - done);
      frame.read(deltas, base, factor, values, done);
      done += frame.count;
    }
  }

  @Override
  byte[] unpack(int first, int count, Lanes lanes) {
    byte[] room = lanes.room(count, Integer.BYTES);
    for (int done = 0; done < count; ) {
      Frame frame = frameAt(first + done, count - done);
      frame.unpack(deltas, room, Integer.BYTES * done);
      done += frame.count;
    }
    return room;
  }

  @Override
  double unpackCost() {
    return 0.6;
  }

  @Override
  public double gatherCost() {
    return 2.5;
  }

  private Frame frameAt(int row, int mostRows) {
    int frame = row / GROUP * FRAME_BYTES;
    int position = row % GROUP;
    long step = frames.getLong(frame + 8);
    int width = frames.getInt(frame + 20);
    return new Frame(
        frames.getLong(frame) + position * step,
        step,
        frames.getInt(frame + 16) + position * width,
        width,
        Math.min(GROUP - position, mostRows));
  }

  /** A group's frame, cut down to the rows that are read. */
  private record Frame(long start, long step, int bit, int width, int count) {
    void read(ByteBuffer deltas, long base, long factor, long[] values, int offset) {
      long mask = Unpacking.mask(width);
      long line = start + base;
      for (int i = 0, at = bit; i < count; i++, at += width, line += step) {
        values[offset + i] = ((Unpacking.wordAt(deltas, at) & mask) + line) * factor;
      }
    }

    /** Works on two lanes at once. The lower may borrow on the way, but ends up in range. */
    void unpack(ByteBuffer deltas, byte[] lanes, int offset) {
      long pair = start + ((start + step) << 32);
      long steps = 2 * step * Lanes.ones(Integer.BYTES);
      int words = (count + 1) / 2;
      for (int i = 0, at = bit; i < words; i++, at += 2 * width, pair += steps) {
        LittleEndian.set(lanes, offset + 8 * i, Unpacking.twoInts(deltas, at, width) + pair);
      }
    }
  }
}
