package dev.coppice.engine.file.parquet;

import dev.coppice.engine.file.codec.ByteSource;
import dev.coppice.storage.format.codec.Varints;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Small numbers in runs, each of one repeated value or of values packed into so many bits. */
final class RleDecoder {
  private final ByteBuffer in;
  private final int width;
  private long leftInRun;
  private boolean isPacked;
  private int repeated;
  private long bitOffset;

  RleDecoder(ByteBuffer in, int width) {
    ByteSource.require(width >= 0 && width <= Integer.SIZE);
    this.in = in;
    this.width = width;
  }

  /** Single bits, as one packed run without its header. */
  static RleDecoder ofBits(ByteBuffer in) {
    RleDecoder bits = new RleDecoder(in, 1);
    bits.startPacked(in.remaining());
    return bits;
  }

  /** Passes so many if they are seen at a glance to have this value, and says whether it did. */
  boolean skipRunOf(int value, int count) {
    startRunIfNeeded();
    boolean skips = !isPacked && repeated == value && leftInRun >= count;
    leftInRun -= skips ? count : 0;
    return skips;
  }

  int[] next(int count) {
    int[] values = new int[count];
    for (int done = 0; done < count; ) {
      startRunIfNeeded();
      int end = done + (int) Math.min(leftInRun, count - done);
      if (isPacked) {
        unpack(values, done, end);
      } else {
        Arrays.fill(values, done, end, repeated);
      }
      leftInRun -= end - done;
      done = end;
    }
    return values;
  }

  private void unpack(int[] values, int from, int to) {
    long offset = bitOffset;
    bitOffset += (long) width * (to - from);
    ByteSource.require(bitOffset <= 8L * in.limit());
    for (int at = from; at < to; at++, offset += width) {
      values[at] = (int) ByteSource.bits(in, offset, width);
    }
  }

  private void startRunIfNeeded() {
    while (leftInRun == 0) {
      long header = Varints.read(in);
      ByteSource.require(header >>> Integer.SIZE == 0);
      if ((header & 1) == 1) {
        startPacked(header >>> 1);
      } else {
        isPacked = false;
        leftInRun = header >>> 1;
        repeated = (int) ByteSource.unsigned(in, (width + 7) / 8);
      }
    }
  }

  /** Some writers leave out the padding of the last eight. */
  private void startPacked(long eights) {
    isPacked = true;
    leftInRun = 8 * eights;
    bitOffset = 8L * in.position();
    in.position((int) Math.min(in.limit(), in.position() + eights * width));
  }
}
