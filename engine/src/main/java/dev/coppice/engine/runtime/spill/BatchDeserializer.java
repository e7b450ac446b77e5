package dev.coppice.engine.runtime.spill;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.PhysicalType;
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
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the batches that a {@link BatchSerializer} has packed. */
final class BatchDeserializer {
  private final List<DataType> types;
  private final ByteBuffer in;

  BatchDeserializer(List<DataType> types, ByteBuffer bytes) {
    this.types = types;
    this.in = bytes.order(ByteOrder.nativeOrder());
  }

  Batch next() {
    int size = in.getInt();
    List<Vector> columns = new ArrayList<>(types.size());
    for (DataType type : types) {
      boolean[] nulls = in.get() == 0 ? null : nulls(size);
      if (type.physicalType() == PhysicalType.BYTES) {
        columns.add(text(type, size, nulls));
      } else if (type.physicalType() == PhysicalType.DOUBLE) {
        double[] values = new double[size];
        claim(8 * size).asDoubleBuffer().get(values);
        columns.add(new DoubleVector(values, size, nulls));
      } else {
        int bits = in.get();
        columns.add(
            bits == BatchSerializer.WIDE
                ? new WideVector(type, longs(size, Long.SIZE), longs(size, Long.SIZE), size, nulls)
                : new LongVector(type, longs(size, bits), size, nulls, bits));
      }
    }
    return new Batch(columns, size);
  }

  private boolean[] nulls(int size) {
    boolean[] nulls = new boolean[size];
    for (int row = 0; row < size; row++) {
      nulls[row] = in.get() != 0;
    }
    return nulls;
  }

  private long[] longs(int size, int bits) {
    long[] values = new long[size];
    if (bits < Short.SIZE) {
      ShortBuffer shorts = claim(2 * size).asShortBuffer();
      for (int row = 0; row < size; row++) {
        values[row] = shorts.get(row);
      }
    } else if (bits < Integer.SIZE) {
      IntBuffer ints = claim(4 * size).asIntBuffer();
      for (int row = 0; row < size; row++) {
        values[row] = ints.get(row);
      }
    } else {
      claim(8 * size).asLongBuffer().get(values);
    }
    return values;
  }

  private Vector text(DataType type, int size, boolean @Nullable [] nulls) {
    int count = in.getInt();
    int[] offsets = new int[count + 1];
    claim(4 * count).asIntBuffer().get(offsets, 1, count);
    byte[] bytes = new byte[offsets[count]];
    in.get(bytes);
    TextArray entries = new TextArray(bytes, offsets, count);
    if (count == size) {
      return TextVector.plain(type, entries, nulls);
    }
    int[] codes = new int[size];
    claim(4 * size).asIntBuffer().get(codes);
    return new TextVector(type, entries, codes, size, nulls);
  }

  private ByteBuffer claim(int bytes) {
    int at = in.position();
    return in.position(at + bytes).slice(at, bytes).order(ByteOrder.nativeOrder());
  }
}
