package dev.coppice.engine.file.parquet;

import dev.coppice.engine.file.codec.ByteSink;
import dev.coppice.engine.file.codec.ByteSource;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LittleEndian;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextBuilder;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import dev.coppice.storage.core.vector.WideVector;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.Type;

/** Writes values that are not NULL in the encoding PLAIN. */
final class PlainEncoder {
  private PlainEncoder() {}

  static void write(List<Vector> pieces, Type stored, ByteSink out) {
    if (stored == Type.BOOLEAN) {
      int[] truths = ((LongVector) Vectors.concat(DataType.BOOLEAN, pieces)).toInts();
      RleEncoder.pack(truths, 0, truths.length, 1, out);
      return;
    }
    for (Vector values : pieces) {
      if (values instanceof TextVector text) {
        texts(text, out);
      } else if (values instanceof DoubleVector doubles) {
        next(Long.BYTES * values.size(), out)
            .asDoubleBuffer()
            .put(doubles.values(), 0, values.size());
      } else if (stored == Type.FIXED_LEN_BYTE_ARRAY) {
        WideVector wide = WideVector.of(values);
        for (int row = 0; row < wide.size(); row++) {
          out.putLow(Long.reverseBytes(wide.highs()[row]), Long.BYTES)
              .putLow(Long.reverseBytes(wide.lows()[row]), Long.BYTES);
        }
      } else {
        LongVector numbers =
            (LongVector) (values instanceof WideVector wide ? wide.narrowed() : values);
        if (stored == Type.INT32) {
          next(Integer.BYTES * values.size(), out).asIntBuffer().put(numbers.toInts());
        } else {
          next(Long.BYTES * values.size(), out)
              .asLongBuffer()
              .put(numbers.values(), 0, values.size());
        }
      }
    }
  }

  /** One value as statistics have it: a text has no length before it. */
  static byte[] bound(Vector value, Type stored) {
    ByteSink bytes = new ByteSink();
    write(List.of(value), stored, bytes);
    return Arrays.copyOfRange(
        bytes.toArray(), stored == Type.BYTE_ARRAY ? Integer.BYTES : 0, bytes.size());
  }

  private static ByteBuffer next(int length, ByteSink out) {
    ByteBuffer room =
        ByteSource.take(ByteBuffer.wrap(out.reserve(length), out.size(), length), length);
    out.resize(out.size() + length);
    return room;
  }

  private static void texts(TextVector text, ByteSink out) {
    TextArray entries = text.entries();
    int[] codes = text.codes();
    long length = (long) Integer.BYTES * text.size();
    for (int row = 0; row < text.size(); row++) {
      length += entries.length(codes[row]);
    }
    byte[] bytes = out.reserve(length);
    int end = out.size();
    for (int row = 0; row < text.size(); row++) {
      int own = entries.length(codes[row]);
      LittleEndian.set(bytes, end, own);
      TextBuilder.copy(entries.bytes(), entries.start(codes[row]), own, bytes, end + Integer.BYTES);
      end += Integer.BYTES + own;
    }
    out.resize(end);
  }
}
