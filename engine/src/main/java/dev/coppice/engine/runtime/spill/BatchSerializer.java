package dev.coppice.engine.runtime.spill;

import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.WideVector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.ShortBuffer;
import java.util.Arrays;

/** Packs batches into bytes, one after another, for a {@link BatchDeserializer} of this process. */
final class BatchSerializer {
  /** In place of a width: the numbers have 128 bits. */
  static final byte WIDE = -1;

  /** A larger buffer is not kept for the next batches, as no budget counts it. */
  private static final int KEPT_BYTES = 2 << 20;

  private ByteBuffer out = ByteBuffer.allocate(0);

  /** How many bytes there are so far. */
  int size() {
    return out.position();
  }

  /** The bytes so far. The packer then starts anew. */
  byte[] take() {
    byte[] bytes = Arrays.copyOf(out.array(), size());
    out = out.capacity() > KEPT_BYTES ? ByteBuffer.allocate(0) : out.clear();
    return bytes;
  }

  void add(Batch batch) {
    int size = batch.size();
    room(4).putInt(size);
    for (Vector column : batch.columns()) {
      addNulls(column);
      if (column instanceof LongVector longs) {
        addLongs(longs.bits() == LongVector.ALL_BITS ? longs.measured() : longs);
      } else if (column instanceof WideVector wide) {
        room(1).put(WIDE);
        claim(8L * size).asLongBuffer().put(wide.highs(), 0, size);
        claim(8L * size).asLongBuffer().put(wide.lows(), 0, size);
      } else if (column instanceof DoubleVector doubles) {
        claim(8L * size).asDoubleBuffer().put(doubles.values(), 0, size);
      } else {
        addText((TextVector) column);
      }
    }
  }

  private void addNulls(Vector column) {
    boolean[] nulls = column.nulls();
    room(1L + column.size()).put((byte) (nulls == null ? 0 : 1));
    for (int row = 0; nulls != null && row < column.size(); row++) {
      out.put((byte) (nulls[row] ? 1 : 0));
    }
  }

  private void addLongs(LongVector longs) {
    long[] values = longs.values();
    int size = longs.size();
    room(1).put((byte) longs.bits());
    if (longs.bits() < Short.SIZE) {
      ShortBuffer shorts = claim(2L * size).asShortBuffer();
      for (int row = 0; row < size; row++) {
        shorts.put(row, (short) values[row]);
      }
    } else if (longs.bits() < Integer.SIZE) {
      IntBuffer ints = claim(4L * size).asIntBuffer();
      for (int row = 0; row < size; row++) {
        ints.put(row, (int) values[row]);
      }
    } else {
      claim(8L * size).asLongBuffer().put(values, 0, size);
    }
  }

  /** An entry that several rows use is written once. */
  private void addText(TextVector text) {
    TextVector own = text.withOwnEntries();
    TextArray entries = own.entries();
    room(4L * (entries.size() + 1)).putInt(entries.size());
    for (int entry = 0; entry < entries.size(); entry++) {
      out.putInt(entries.end(entry));
    }
    room(entries.byteCount()).put(entries.bytes(), 0, entries.byteCount());
    if (entries.size() < own.size()) {
      claim(4L * own.size()).asIntBuffer().put(own.codes(), 0, own.size());
    }
  }

  /** The next bytes, as a buffer of their own. */
  private ByteBuffer claim(long bytes) {
    int at = room(bytes).position();
    return out.position(at + (int) bytes).slice(at, (int) bytes).order(ByteOrder.nativeOrder());
  }

  private ByteBuffer room(long bytes) {
    if (out.remaining() < bytes) {
      long needed = size() + bytes;
      int capacity = Math.toIntExact(Math.max(needed, Math.min(1 << 30, needed * 3 / 2)));
      out = ByteBuffer.allocate(capacity).order(ByteOrder.nativeOrder()).put(out.flip());
    }
    return out;
  }
}
