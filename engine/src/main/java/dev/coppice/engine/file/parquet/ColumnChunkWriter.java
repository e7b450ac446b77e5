package dev.coppice.engine.file.parquet;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.file.codec.ByteSink;
import dev.coppice.engine.file.codec.Gzip;
import dev.coppice.engine.file.codec.SnappyEncoder;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.work.YieldPoint;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.zip.CRC32;
import org.apache.parquet.format.BoundaryOrder;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * Writes the columns of a row group: their pages, and before them a dictionary if values repeat.
 */
final class ColumnChunkWriter {
  /** A page ends with the batch that takes it to so many rows. */
  private static final int PAGE_ROWS = 8 * Batch.TARGET_SIZE;

  /**
   * A column that has been written. Its offsets are those within the sink.
   *
   * @param index null if it has one page, or one of whose values nothing can be said
   */
  record Written(ColumnMetaData chunk, List<PageLocation> pages, @Nullable ColumnIndex index) {}

  /** The rows of one page, and their values that are not NULL. */
  private record Rows(List<Vector> all, List<Vector> present) {}

  private final CompressionCodec codec;
  private final ByteSink out;
  private final ByteSink page = new ByteSink();
  private final ByteSink compressed = new ByteSink();
  private final SnappyEncoder snappy = new SnappyEncoder();
  private long plainBytes;

  ColumnChunkWriter(CompressionCodec codec, ByteSink out) {
    this.codec = codec;
    this.out = out;
  }

  Written write(SchemaElement element, List<Vector> pieces) {
    Type stored = requireNonNull(element.getType());
    List<Vector> present = pieces.stream().map(Vector::withoutNulls).toList();
    ColumnMetaData chunk =
        new ColumnMetaData()
            .setType(stored)
            .setPath_in_schema(List.of(element.getName()))
            .setCodec(codec)
            .setNum_values(sizeOf(pieces));
    int start = out.size();
    plainBytes = 0;
    DictionaryEncoding coding = stored == Type.BOOLEAN ? null : DictionaryEncoding.of(present);
    if (coding != null) {
      chunk.setDictionary_page_offset(start);
      PlainEncoder.write(List.of(coding.distinct), stored, page);
      writePage(
          new PageHeader()
              .setType(PageType.DICTIONARY_PAGE)
              .setDictionary_page_header(
                  new DictionaryPageHeader(coding.distinct.size(), Encoding.PLAIN)));
    }
    chunk.setData_page_offset(out.size());
    List<Rows> pages = pagesOf(pieces, present);
    List<PageLocation> locations = writePages(pages, coding, stored);
    // Comparing the texts of a dictionary once for each row would cost more than it could save.
    Optional<ValueEnds> ofTexts =
        coding != null && stored == Type.BYTE_ARRAY
            ? ValueEnds.of(List.of(coding.distinct))
            : Optional.empty();
    List<Optional<ValueEnds>> ends =
        pages.stream()
            .map(
                rows ->
                    sizeOf(rows.present()) == 0
                        ? Optional.<ValueEnds>empty()
                        : ofTexts.or(() -> ValueEnds.of(rows.present())))
            .toList();
    Statistics statistics =
        statisticsOf(ends, stored).setNull_count(sizeOf(pieces) - sizeOf(present));
    chunk
        .setStatistics(
            coding == null ? statistics : statistics.setDistinct_count(coding.distinct.size()))
        .setEncodings(List.copyOf(EnumSet.of(Encoding.PLAIN, Encoding.RLE, encodingOf(coding))))
        .setTotal_compressed_size(out.size() - start)
        .setTotal_uncompressed_size(plainBytes);
    return new Written(chunk, locations, indexOf(pages, ends, stored));
  }

  private static int sizeOf(List<Vector> pieces) {
    return pieces.stream().mapToInt(Vector::size).sum();
  }

  private static Encoding encodingOf(@Nullable DictionaryEncoding coding) {
    return coding == null ? Encoding.PLAIN : Encoding.RLE_DICTIONARY;
  }

  private static List<Rows> pagesOf(List<Vector> pieces, List<Vector> present) {
    List<Rows> pages = new ArrayList<>();
    for (int from = 0, to = 0; from < pieces.size(); from = to) {
      for (int rows = 0; to < pieces.size() && rows < PAGE_ROWS; to++) {
        rows += pieces.get(to).size();
      }
      pages.add(new Rows(pieces.subList(from, to), present.subList(from, to)));
    }
    return pages;
  }

  private List<PageLocation> writePages(
      List<Rows> pages, @Nullable DictionaryEncoding coding, Type stored) {
    List<PageLocation> locations = new ArrayList<>();
    int firstRow = 0;
    int firstValue = 0;
    for (Rows rows : pages) {
      int count = sizeOf(rows.all());
      int values = sizeOf(rows.present());
      writePresence(rows.all(), count, values);
      if (coding == null) {
        PlainEncoder.write(rows.present(), stored, page);
      } else {
        int width = Math.max(1, LongVector.bitsOf(coding.distinct.size() - 1));
        RleEncoder.write(coding.codes, firstValue, firstValue + values, width, page.put(width));
      }
      int start = out.size();
      writePage(
          new PageHeader()
              .setType(PageType.DATA_PAGE)
              .setData_page_header(
                  new DataPageHeader(count, encodingOf(coding), Encoding.RLE, Encoding.RLE)));
      locations.add(new PageLocation(start, out.size() - start, firstRow));
      firstRow += count;
      firstValue += values;
    }
    return locations;
  }

  /** Writes which rows have a value. */
  private void writePresence(List<Vector> pieces, int count, int values) {
    ByteSink runs = new ByteSink();
    if (values == count) {
      RleEncoder.repeatedRun(1, count, 1, runs);
    } else {
      int[] levels = new int[count];
      int at = 0;
      for (Vector piece : pieces) {
        for (int row = 0; row < piece.size(); row++) {
          levels[at++] = piece.isNull(row) ? 0 : 1;
        }
      }
      RleEncoder.write(levels, 0, count, 1, runs);
    }
    page.putLow(runs.size(), Integer.BYTES).put(runs.toBuffer());
  }

  /** Readers skip row groups by these. */
  private static Statistics statisticsOf(List<Optional<ValueEnds>> pages, Type stored) {
    Statistics statistics = new Statistics();
    ValueEnds ends = pages.stream().flatMap(Optional::stream).reduce(ValueEnds::and).orElse(null);
    if (ends != null && ends.areWritten()) {
      statistics
          .setMin_value(PlainEncoder.bound(ends.least(), stored))
          .setMax_value(PlainEncoder.bound(ends.greatest(), stored));
      statistics.setIs_min_value_exact(true).setIs_max_value_exact(true);
      if (stored == Type.DOUBLE) {
        statistics.setNan_count(0);
      }
    }
    return statistics;
  }

  /** And pages by this. */
  private static @Nullable ColumnIndex indexOf(
      List<Rows> pages, List<Optional<ValueEnds>> ends, Type stored) {
    if (pages.size() == 1
        || !ends.stream().flatMap(Optional::stream).allMatch(ValueEnds::areWritten)) {
      return null;
    }
    Function<Function<ValueEnds, Vector>, List<ByteBuffer>> bounds =
        end ->
            ends.stream()
                .map(
                    each ->
                        ByteBuffer.wrap(
                            each.map(end)
                                .map(value -> PlainEncoder.bound(value, stored))
                                .orElse(new byte[0])))
                .toList();
    return new ColumnIndex(
            ends.stream().map(Optional::isEmpty).toList(),
            bounds.apply(ValueEnds::least),
            bounds.apply(ValueEnds::greatest),
            BoundaryOrder.UNORDERED)
        .setNull_counts(
            pages.stream()
                .map(rows -> (long) sizeOf(rows.all()) - sizeOf(rows.present()))
                .toList());
  }

  /** Writes what the page holds, and empties it. */
  private void writePage(PageHeader header) {
    YieldPoint.pass();
    compressed.resize(0);
    switch (codec) {
      case SNAPPY -> snappy.compress(page.toBuffer().array(), page.size(), compressed);
      case GZIP -> compressed.put(Gzip.compress(page.toArray()));
      default -> compressed.put(page.toBuffer());
    }
    CRC32 checksum = new CRC32();
    checksum.update(compressed.toBuffer());
    byte[] head =
        Thrift.bytesOf(
            header
                .setUncompressed_page_size(page.size())
                .setCompressed_page_size(compressed.size())
                .setCrc((int) checksum.getValue()));
    out.put(head).put(compressed.toBuffer());
    plainBytes += head.length + page.size();
    page.resize(0);
  }
}
