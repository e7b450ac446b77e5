package dev.coppice.engine.kernel.text;

import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextBuilder;
import java.nio.charset.StandardCharsets;

/** The texts that a function computes. It refuses to grow past the limits on one and on all. */
public final class TextOutput {
  /** What each row beyond those of a batch may add. */
  public static final int COMMON_BYTES = 256;

  private final long room;
  private final TextBuilder texts;

  /** For the rows of one batch, or for the many that an operator holds. */
  public TextOutput(int entries) {
    this(entries, roomBeyondBatch(entries));
  }

  /** With room for so many bytes more, as for results that are made of texts already held. */
  public TextOutput(int entries, long extraRoom) {
    room = roomWith(extraRoom);
    texts = new TextBuilder(entries);
  }

  /** An array for the texts of so many rows, if they are within the limit on all. */
  public static byte[] allocate(int rows, long bytes) {
    if (bytes > roomWith(roomBeyondBatch(rows))) {
      throw ProductLimit.BATCH_TEXT_BYTES.exceeded();
    }
    return new byte[(int) bytes + TextBuilder.SLACK];
  }

  private static long roomWith(long extra) {
    return Math.min(ProductLimit.BATCH_TEXT_BYTES.value() + extra, Integer.MAX_VALUE - 64);
  }

  /** Makes room at once for about as much text as will come. */
  public TextOutput expecting(long bytes) {
    texts.reserve(Math.min(bytes, ProductLimit.TEXT_BYTES.value()));
    return this;
  }

  public static long roomBeyondBatch(int rows) {
    return (long) COMMON_BYTES * Math.max(0, rows - Batch.TARGET_SIZE);
  }

  public void append(String text) {
    byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
    append(encoded, 0, encoded.length);
  }

  public void append(byte[] source, int from, int to) {
    long needed = (long) texts.byteCount() + (to - from);
    if (needed > ProductLimit.TEXT_BYTES.value()) {
      requireRoom(needed);
    }
    texts.append(source, from, to);
  }

  /** Appends a text so many times, in ever larger copies. */
  public void repeat(Utf8 text, long times) {
    if (times <= 0 || text.isEmpty()) {
      return;
    }
    long total = Math.min(times, Integer.MAX_VALUE) * text.byteCount();
    ProductLimit.TEXT_BYTES.check(total);
    int start = texts.byteCount();
    requireRoom(start + total);
    text.appendTo(this);
    for (int done = text.byteCount(); done < total; done = texts.byteCount() - start) {
      texts.appendOwn(start, start + (int) Math.min(done, total - done));
    }
  }

  public void endEntry() {
    texts.endEntry();
  }

  public TextArray build() {
    return texts.build();
  }

  private void requireRoom(long needed) {
    ProductLimit.TEXT_BYTES.check(needed - texts.entryStart());
    if (needed > room) {
      throw ProductLimit.BATCH_TEXT_BYTES.exceeded();
    }
  }
}
