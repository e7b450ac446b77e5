package dev.coppice.engine.file.parquet;

import dev.coppice.engine.file.codec.ByteSource;
import dev.coppice.storage.format.codec.Varints;
import java.nio.ByteBuffer;

/** Numbers as packed differences, in blocks whose parts each have a width of their own. */
final class DeltaDecoder {
  private final ByteBuffer in;
  private final boolean isNarrow;
  private final int partsPerBlock;
  private final int partSize;
  private long left;
  private long value;
  private boolean isFirst = true;
  private long leastDelta;
  private ByteBuffer widths = ByteBuffer.allocate(0);
  private int leftInPart;
  private int width;
  private long bitOffset;

  /** Narrow numbers wrap around at 32 bits. */
  DeltaDecoder(ByteBuffer in, boolean isNarrow) {
    this.in = in;
    this.isNarrow = isNarrow;
    int blockSize = Math.toIntExact(Varints.read(in));
    partsPerBlock = Math.toIntExact(Varints.read(in));
    partSize = blockSize / partsPerBlock;
    ByteSource.require(partsPerBlock > 0 && partSize > 0 && partSize % 8 == 0);
    left = Varints.read(in);
    value = Varints.readSigned(in);
  }

  /** Takes narrow numbers that have other data after them off a buffer. */
  static DeltaDecoder takenFrom(ByteBuffer in) {
    DeltaDecoder taken = new DeltaDecoder(in.duplicate(), true);
    DeltaDecoder scout = new DeltaDecoder(in, true);
    for (long deltas = scout.left - 1; deltas > 0; deltas -= scout.partSize) {
      scout.startPart();
    }
    return taken;
  }

  long[] next(int count) {
    ByteSource.require(count <= left);
    left -= count;
    long[] values = new long[count];
    for (int at = 0; at < count; at++) {
      if (isFirst) {
        isFirst = false;
      } else {
        value += nextDelta();
      }
      values[at] = isNarrow ? (int) value : value;
    }
    return values;
  }

  private long nextDelta() {
    if (leftInPart == 0) {
      startPart();
    }
    leftInPart--;
    long packed =
        width <= Integer.SIZE
            ? ByteSource.bits(in, bitOffset, width)
            : ByteSource.bits(in, bitOffset, Integer.SIZE)
                | ByteSource.bits(in, bitOffset + Integer.SIZE, width - Integer.SIZE)
                    << Integer.SIZE;
    bitOffset += width;
    return leastDelta + packed;
  }

  private void startPart() {
    if (!widths.hasRemaining()) {
      leastDelta = Varints.readSigned(in);
      widths = ByteSource.take(in, partsPerBlock);
    }
    width = widths.get();
    ByteSource.require(width >= 0 && width <= Long.SIZE);
    leftInPart = partSize;
    bitOffset = 8L * in.position();
    in.position(Math.toIntExact(in.position() + (long) width * partSize / 8));
  }
}
