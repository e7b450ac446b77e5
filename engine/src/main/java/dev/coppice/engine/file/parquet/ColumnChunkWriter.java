package dev.coppice.engine.file.parquet;

import dev.coppice.engine.file.codec.ByteSink;
import dev.coppice.engine.file.codec.Gzip;
import dev.coppice.engine.file.codec.Snappy;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.WideVector;
import dev.coppice.storage.core.work.YieldPoint;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;

/** Writes one column of a row group: its pages, and before them a dictionary if values repeat. */
final class ColumnChunkWriter {
  private static final int PAGE_ROWS = 1 << 14;

  private final SchemaElement element;
  private final CompressionCodec codec;
  private final ByteSink out;
  private long plainBytes;

  ColumnChunkWriter(SchemaElement element, CompressionCodec codec, ByteSink out) {
    this.element = element;
    this.codec = codec;
    this.out = out;
  }

  /** The offsets in the result are those within the sink. */
  ColumnMetaData write(Vector column) {
    Vector present = column.withoutNulls();
    ColumnMetaData chunk =
        new ColumnMetaData()
            .setType(element.getType())
            .setPath_in_schema(List.of(element.getName()))
            .setCodec(codec)
            .setNum_values(column.size())
            .setStatistics(statistics(present, column.size()));
    int start = out.size();
    DictionaryEncoding coding =
        element.getType() == Type.BOOLEAN ? null : DictionaryEncoding.of(present);
    if (coding != null) {
      chunk.setDictionary_page_offset(start);
      int size = coding.distinct.size();
      ByteSink page = new ByteSink();
      plain(coding.distinct, 0, size, page);
      writePage(
          new PageHeader()
              .setType(PageType.DICTIONARY_PAGE)
              .setDictionary_page_header(new DictionaryPageHeader(size, Encoding.PLAIN)),
          page);
    }
    chunk.setData_page_offset(out.size());
    Encoding encoding = coding == null ? Encoding.PLAIN : Encoding.RLE_DICTIONARY;
    for (int row = 0, done = 0; row < column.size(); row += PAGE_ROWS) {
      int rows = Math.min(PAGE_ROWS, column.size() - row);
      ByteSink page = new ByteSink();
      int end = done + presence(column, row, rows, page);
      if (coding == null) {
        plain(present, done, end, page);
      } else {
        int width = Math.max(1, LongVector.bitsOf(coding.distinct.size() - 1));
        RleEncoder.write(coding.codes, done, end, width, page.put(width));
      }
      writePage(
          new PageHeader()
              .setType(PageType.DATA_PAGE)
              .setData_page_header(new DataPageHeader(rows, encoding, Encoding.RLE, Encoding.RLE)),
          page);
      done = end;
    }
    return chunk
        .setEncodings(List.copyOf(EnumSet.of(Encoding.PLAIN, Encoding.RLE, encoding)))
        .setTotal_compressed_size(out.size() - start)
        .setTotal_uncompressed_size(plainBytes);
  }

  /** Writes which rows have a value, and returns how many do. */
  private static int presence(Vector column, int from, int rows, ByteSink page) {
    int[] levels = new int[rows];
    int count = 0;
    for (int row = 0; row < rows; row++) {
      levels[row] = column.isNull(from + row) ? 0 : 1;
      count += levels[row];
    }
    ByteSink runs = new ByteSink();
    RleEncoder.write(levels, 0, rows, 1, runs);
    page.putLow(runs.size(), Integer.BYTES).put(runs.toBuffer());
    return count;
  }

  private void plain(Vector values, int from, int to, ByteSink page) {
    if (values instanceof TextVector text) {
      TextArray entries = text.entries();
      for (int row = from; row < to; row++) {
        int code = text.codes()[row];
        page.putLow(entries.length(code), Integer.BYTES)
            .put(entries.bytes(), entries.start(code), entries.length(code));
      }
    } else if (values instanceof DoubleVector doubles) {
      for (int row = from; row < to; row++) {
        page.putLow(Double.doubleToRawLongBits(doubles.values()[row]), Long.BYTES);
      }
    } else if (element.getType() == Type.FIXED_LEN_BYTE_ARRAY) {
      WideVector wide = WideVector.of(values.slice(from, to - from));
      for (int row = 0; row < wide.size(); row++) {
        page.putLow(Long.reverseBytes(wide.highs()[row]), Long.BYTES)
            .putLow(Long.reverseBytes(wide.lows()[row]), Long.BYTES);
      }
    } else {
      long[] numbers =
          values instanceof WideVector wide ? wide.lows() : ((LongVector) values).values();
      if (element.getType() == Type.BOOLEAN) {
        RleEncoder.pack(row -> (int) numbers[row], from, to, 1, page);
        return;
      }
      int width = element.getType() == Type.INT32 ? Integer.BYTES : Long.BYTES;
      for (int row = from; row < to; row++) {
        page.putLow(numbers[row], width);
      }
    }
  }

  /** Other readers skip row groups by these. */
  private Statistics statistics(Vector present, int rows) {
    Statistics statistics = new Statistics().setNull_count(rows - present.size());
    if (present instanceof LongVector numbers && present.size() > 0) {
      LongSummaryStatistics range =
          Arrays.stream(numbers.values(), 0, numbers.size()).summaryStatistics();
      statistics
          .setMin_value(stored(range.getMin(), present.type()))
          .setMax_value(stored(range.getMax(), present.type()));
    }
    return statistics;
  }

  private byte[] stored(long value, DataType type) {
    ByteSink bytes = new ByteSink();
    plain(new LongVector(type, new long[] {value}, 1, null), 0, 1, bytes);
    return bytes.toArray();
  }

  private void writePage(PageHeader header, ByteSink page) {
    YieldPoint.pass();
    byte[] plain = page.toArray();
    byte[] compressed =
        switch (codec) {
          case SNAPPY -> Snappy.compress(plain);
          case GZIP -> Gzip.compress(plain);
          default -> plain;
        };
    CRC32 checksum = new CRC32();
    checksum.update(compressed);
    header
        .setUncompressed_page_size(plain.length)
        .setCompressed_page_size(compressed.length)
        .setCrc((int) checksum.getValue());
    ByteArrayOutputStream head = new ByteArrayOutputStream();
    try {
      Util.writePageHeader(header, head);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    out.put(head.toByteArray()).put(compressed);
    plainBytes += head.size() + plain.length;
  }
}
