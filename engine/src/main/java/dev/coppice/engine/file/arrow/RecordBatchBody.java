package dev.coppice.engine.file.arrow;

import dev.coppice.engine.file.codec.ByteSource;
import dev.coppice.engine.file.codec.Lz4;
import dev.coppice.engine.file.codec.Zstandard;
import dev.coppice.engine.file.typed.InputFile;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.flatbuf.RecordBatch;
import org.jspecify.annotations.Nullable;

/** The buffers of a record batch, which are read only as far as they are needed. */
record RecordBatchBody(InputFile file, RecordBatch batch, long start, long length) {
  /** The stated size of a buffer that was left as it is in a compressed batch. */
  private static final long NOT_COMPRESSED = -1;

  /** Throws unless it has just what its schema says, as columns are found by counting. */
  void requireLayout(FieldLayout all) {
    ByteSource.require(
        batch.nodesLength() == all.nodes() && batch.buffersLength() == buffersIn(all));
  }

  private long buffersIn(FieldLayout layout) {
    return layout.buffers()
        + IntStream.range(0, layout.views()).mapToLong(batch::variadicBufferCounts).sum();
  }

  /** The array that follows so much of the batch. */
  ArrayReader array(ArrowField.ArrayType arrayType, FieldLayout before) {
    long first = buffersIn(before);
    long count =
        switch (arrayType.arrangement()) {
          case NOTHING -> 0;
          case BITS, FIXED -> 2;
          case OFFSETS -> 3;
          case VIEWS -> 2 + batch.variadicBufferCounts(before.views());
        };
    ByteSource.require(
        first >= 0
            && count <= batch.buffersLength() - first
            && batch.nodes(before.nodes()).length() == batch.length());
    List<Region> regions = new ArrayList<>();
    while (regions.size() < count) {
      regions.add(new Region(this, batch.buffers((int) first + regions.size())));
    }
    return new ArrayReader(arrayType, batch.nodes(before.nodes()).nullCount() != 0, regions, file);
  }

  /** One buffer. A compressed one is held whole once any of it is read. */
  static final class Region {
    private final InputFile file;
    private final long start;
    private final long length;
    private final @Nullable BiConsumer<ByteBuffer, byte[]> codec;
    private byte @Nullable [] decompressed;

    private Region(RecordBatchBody body, Buffer buffer) {
      ByteSource.require(
          buffer.offset() >= 0
              && buffer.length() >= 0
              && buffer.length() <= body.length - buffer.offset());
      file = body.file;
      start = body.start + buffer.offset();
      length = buffer.length();
      if (body.batch.compression() == null || length == 0) {
        codec = null;
      } else {
        codec =
            body.batch.compression().codec() == CompressionType.ZSTD
                ? Zstandard::decompress
                : Lz4::decompressFrames;
      }
    }

    /** Its length once it is decompressed. */
    long size() {
      if (codec == null) {
        return length;
      }
      long stated = file.read(start, Long.BYTES).getLong();
      return stated == NOT_COMPRESSED ? length - Long.BYTES : stated;
    }

    ByteBuffer read(long offset, long count) {
      if (codec == null) {
        ByteSource.require(offset >= 0 && count <= length - offset);
        return file.read(start + offset, count);
      } else if (decompressed == null) {
        ByteBuffer stored = file.read(start, length);
        decompressed = file.allocate(size());
        if (stored.getLong() == NOT_COMPRESSED) {
          stored.get(decompressed);
        } else if (decompressed.length > 0) {
          codec.accept(stored, decompressed);
        }
      }
      return ByteSource.take(
          ByteSource.wrap(decompressed).position(Math.toIntExact(offset)), Math.toIntExact(count));
    }
  }
}
