package dev.coppice.engine.file.parquet;

import dev.coppice.engine.file.codec.ByteSource;
import dev.coppice.storage.core.vector.LittleEndian;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextBuilder;
import dev.coppice.storage.core.work.YieldPoint;
import java.nio.ByteBuffer;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The bytes of a page, read from first to last. They are decompressed as they are needed. */
final class Page {
  /** So many bytes stay in the processor's cache until they are decoded. */
  private static final int STEP = 1 << 16;

  private final byte[] bytes;
  private final int end;
  private final IntUnaryOperator decompressor;
  private int position;
  private int ready;

  /** All that remains of a buffer. */
  Page(ByteBuffer plain) {
    bytes = plain.array();
    position = plain.arrayOffset() + plain.position();
    end = position + plain.remaining();
    ready = end;
    decompressor = IntUnaryOperator.identity();
  }

  /** The decompressor fills the array at least as far as it is told, and returns how far it got. */
  Page(byte[] bytes, int size, IntUnaryOperator decompressor) {
    this.bytes = bytes;
    this.end = size;
    this.decompressor = decompressor;
  }

  int remaining() {
    return end - position;
  }

  /** The next bytes. */
  ByteBuffer take(int length) {
    ByteSource.require(length >= 0 && length <= remaining());
    fillTo(position + length);
    position += length;
    return ByteSource.take(ByteBuffer.wrap(bytes, position - length, length), length);
  }

  /** The next bytes, whose number stands before them. */
  ByteBuffer takeCounted() {
    return take(take(Integer.BYTES).getInt());
  }

  ByteBuffer rest() {
    return take(remaining());
  }

  private void fillTo(int offset) {
    while (offset > ready) {
      ByteSource.require(offset <= end);
      YieldPoint.pass();
      ready = decompressor.applyAsInt(ready + Math.min(STEP, end - ready));
    }
  }

  /** Passes so many strings that each have their length before them, and copies some or all. */
  TextArray strings(int count, int @Nullable [] picks) {
    int[] starts = startsOfStrings(count);
    int[] offsets = new int[1 + (picks == null ? count : picks.length)];
    for (int at = 0, total = 0; at < offsets.length - 1; at++) {
      int string = picks == null ? at : picks[at];
      total += starts[string + 1] - starts[string] - Integer.BYTES;
      offsets[at + 1] = total;
    }
    byte[] texts = new byte[offsets[offsets.length - 1] + TextBuilder.SLACK];
    copy(
        bytes,
        picks == null ? starts : RowNumbers.take(starts, picks, picks.length),
        texts,
        offsets);
    return new TextArray(texts, offsets, offsets.length - 1);
  }

  private static void copy(byte[] page, int[] starts, byte[] texts, int[] offsets) {
    for (int at = 0; at < offsets.length - 1; at++) {
      TextBuilder.copy(
          page, starts[at] + Integer.BYTES, offsets[at + 1] - offsets[at], texts, offsets[at]);
    }
  }

  /** Passes so many such strings. The last start is that of the one after them. */
  int[] startsOfStrings(int count) {
    int[] starts = new int[count + 1];
    int at = position;
    for (int string = 0; string < count; string++) {
      starts[string] = at;
      if (at + Integer.BYTES > ready) {
        fillTo(at + Integer.BYTES);
      }
      int length = (int) LittleEndian.getPadded(bytes, at);
      ByteSource.require(length >= 0 && length <= end - at - Integer.BYTES);
      at += Integer.BYTES + length;
    }
    fillTo(at);
    starts[count] = at;
    position = at;
    return starts;
  }
}
