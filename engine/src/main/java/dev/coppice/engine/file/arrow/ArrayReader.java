package dev.coppice.engine.file.arrow;

import dev.coppice.engine.file.codec.ByteSource;
import dev.coppice.engine.file.typed.InputFile;
import dev.coppice.engine.file.typed.LogicalTypeDecoder;
import dev.coppice.engine.file.typed.TypedFile;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextBuilder;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one array of a record batch. What it holds at a NULL row may be anything. */
final class ArrayReader implements TypedFile.ColumnReader {
  /** A view holds a text of up to so many bytes itself. */
  private static final int INLINE_BYTES = 12;

  private final ArrowField.ArrayType arrayType;
  private final boolean hasNulls;
  private final List<RecordBatchBody.Region> buffers;
  private final InputFile file;
  private long done;

  /** The first buffer says which rows have a value. */
  ArrayReader(
      ArrowField.ArrayType arrayType,
      boolean hasNulls,
      List<RecordBatchBody.Region> buffers,
      InputFile file) {
    this.arrayType = arrayType;
    this.hasNulls = hasNulls;
    this.buffers = buffers;
    this.file = file;
  }

  @Override
  public long bytes() {
    return buffers.stream().mapToLong(RecordBatchBody.Region::size).sum();
  }

  @Override
  public void skip(long count) {
    done += count;
  }

  @Override
  public Vector next(int count) {
    LogicalTypeDecoder decoder = arrayType.decoder();
    if (arrayType.arrangement() == ArrowField.Arrangement.NOTHING || count == 0) {
      return Vectors.repeat(decoder.type(), null, count);
    }
    boolean[] nulls = hasNulls ? nulls(count) : null;
    Vector values =
        switch (arrayType.arrangement()) {
          case OFFSETS -> decoder.of(byOffsets(count));
          case VIEWS -> decoder.of(byViews(count, nulls));
          case FIXED -> fixed(count, nulls);
          default -> decoder.of(bits(buffers.get(1), count));
        };
    done += count;
    return nulls == null ? values : values.withNulls(nulls);
  }

  private boolean[] nulls(int count) {
    long[] present = bits(buffers.get(0), count);
    boolean[] nulls = new boolean[count];
    for (int row = 0; row < count; row++) {
      nulls[row] = present[row] == 0;
    }
    return nulls;
  }

  private long[] bits(RecordBatchBody.Region buffer, int count) {
    ByteBuffer bytes = buffer.read(done / 8, (done % 8 + count + 7) / 8);
    long[] bits = new long[count];
    for (int row = 0; row < count; row++) {
      bits[row] = ByteSource.bits(bytes, done % 8 + row, 1);
    }
    return bits;
  }

  private ByteBuffer slots(int count) {
    return buffers.get(1).read(done * arrayType.width(), (long) count * arrayType.width());
  }

  private Vector fixed(int count, boolean @Nullable [] nulls) {
    ByteBuffer slots = slots(count);
    int width = arrayType.width();
    if (width <= Long.BYTES) {
      return arrayType.decoder().ofNumbers(slots, width, count);
    }
    for (int row = 0; nulls != null && row < count; row++) {
      if (nulls[row]) {
        int start = slots.arrayOffset() + row * width;
        Arrays.fill(slots.array(), start, start + width, (byte) 0);
      }
    }
    return arrayType.decoder().ofFixed(slots, width, count);
  }

  private TextArray byOffsets(int count) {
    ByteBuffer slots = slots(count + 1);
    long first = arrayType.width() == Long.BYTES ? slots.getLong() : slots.getInt();
    int[] offsets = new int[count + 1];
    for (int row = 1; row <= count; row++) {
      offsets[row] =
          Math.toIntExact(
              (arrayType.width() == Long.BYTES ? slots.getLong() : slots.getInt()) - first);
      ByteSource.require(offsets[row] >= offsets[row - 1]);
    }
    ByteBuffer stored = buffers.get(2).read(first, offsets[count]);
    byte[] bytes = new byte[offsets[count]];
    stored.get(bytes);
    return new TextArray(bytes, offsets, count);
  }

  /** A view has a length, and then the text itself, or its start, a buffer and an offset. */
  private TextArray byViews(int count, boolean @Nullable [] nulls) {
    ByteBuffer views = slots(count);
    TextBuilder texts = new TextBuilder(count);
    ReadBuffer nearby = new ReadBuffer();
    for (int row = 0; row < count; row++) {
      int view = row * arrayType.width();
      int length = nulls != null && nulls[row] ? 0 : views.getInt(view);
      ByteSource.require(length >= 0);
      file.requireRoom((long) texts.byteCount() + length);
      if (length <= INLINE_BYTES) {
        int start = views.arrayOffset() + view + Integer.BYTES;
        texts.append(views.array(), start, start + length);
      } else {
        nearby.append(views.getInt(view + 8), views.getInt(view + 12), length, texts);
      }
      texts.endEntry();
    }
    return texts.build();
  }

  /** Neighbouring views mostly point to neighbouring texts, which are read together. */
  private final class ReadBuffer {
    private static final int BYTES = 1 << 13;

    private int buffer = -1;
    private int start;
    private ByteBuffer bytes = ByteBuffer.allocate(0);

    void append(int wanted, int offset, int length, TextBuilder texts) {
      ByteSource.require(wanted >= 0);
      if (wanted != buffer || offset < start || (long) offset + length > start + bytes.limit()) {
        RecordBatchBody.Region region = buffers.get(2 + wanted);
        bytes = region.read(offset, Math.max(length, Math.min(BYTES, region.size() - offset)));
        buffer = wanted;
        start = offset;
      }
      int from = bytes.arrayOffset() + offset - start;
      texts.append(bytes.array(), from, from + length);
    }
  }
}
