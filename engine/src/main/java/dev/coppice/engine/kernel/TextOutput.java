package dev.coppice.engine.kernel;

import dev.coppice.storage.error.Maximum;
import dev.coppice.storage.vector.Batch;
import dev.coppice.storage.vector.TextArray;
import dev.coppice.storage.vector.Words;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The texts that a function computes. It refuses to grow past the limits on one and on all. */
public final class TextOutput {
  /** What each row beyond those of a batch may add. */
  public static final int COMMON_BYTES = 256;

  private final long room;
  private final int[] offsets;
  private byte[] bytes;
  private int size;
  private int used;

  /** For the rows of one batch, or for the many that an operator holds. */
  public TextOutput(int entries) {
    this(entries, roomBeyondBatch(entries));
  }

  /** With room for so many bytes more, as for results that are made of texts already held. */
  public TextOutput(int entries, long extraRoom) {
    room = Math.min(Maximum.BATCH_TEXT_BYTES.value() + extraRoom, Integer.MAX_VALUE - 16);
    offsets = new int[entries + 1];
    bytes = new byte[16 + 8 * Math.min(entries, 1 << 20)];
  }

  public static long roomBeyondBatch(int rows) {
    return (long) COMMON_BYTES * Math.max(0, rows - Batch.TARGET_SIZE);
  }

  public void append(String text) {
    byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
    append(encoded, 0, encoded.length);
  }

  void append(byte[] source, int from, int to) {
    int length = to - from;
    if (length > bytes.length - used) {
      grow((long) used + length);
    }
    if (length <= Long.BYTES && Long.BYTES <= bytes.length - used) {
      // What is stored beyond the text belongs to no entry yet.
      Words.set(bytes, used, Words.getPadded(source, from));
    } else {
      System.arraycopy(source, from, bytes, used, length);
    }
    used += length;
  }

  /** Appends a text so many times, in ever larger copies. */
  public void repeat(Utf8 text, long times) {
    if (times <= 0 || text.isEmpty()) {
      return;
    }
    long total = Math.min(times, Integer.MAX_VALUE) * text.byteCount();
    Maximum.TEXT_BYTES.check(total);
    int start = used;
    text.appendTo(this);
    while (used - start < total) {
      append(bytes, start, start + (int) Math.min(used - start, total - (used - start)));
    }
  }

  public void endEntry() {
    Maximum.TEXT_BYTES.check(used - offsets[size]);
    offsets[++size] = used;
  }

  public TextArray build() {
    return new TextArray(bytes, offsets, size);
  }

  private void grow(long needed) {
    Maximum.TEXT_BYTES.check(needed - offsets[size]);
    if (needed > room) {
      throw Maximum.BATCH_TEXT_BYTES.exceeded();
    }
    bytes = Arrays.copyOf(bytes, (int) Math.min(room, Math.max(needed, 2L * bytes.length)));
  }
}
