package dev.coppice.storage.format.segment;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.segment.SegmentColumn;
import dev.coppice.storage.catalog.segment.ZoneMap;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import dev.coppice.storage.core.work.YieldPoint;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.file.FileImage;
import dev.coppice.storage.format.arrow.ArrowColumn;
import dev.coppice.storage.format.arrow.ArrowWriter;
import dev.coppice.storage.format.column.StoredColumn;
import dev.coppice.storage.format.encode.EncodedColumn;
import dev.coppice.storage.format.index.IndexWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes segment files and index files. */
public final class SegmentWriter {
  public static final int MAX_ROWS = 1_000_000;

  /** Of the rows in memory. The file is smaller, and so stays well within one mapping. */
  public static final long MAX_BYTES = 256L << 20;

  /** Up to here an index is quicker to build in memory when needed than to sync to disk. */
  private static final int TINY_ROWS = 4096;

  /** Copies of a column, ranks and row lists. */
  private static final int WORKING_BYTES_PER_ROW = 40;

  /** A column that is ready for its file. */
  public record Part(int rowCount, EncodedColumn encoded, @Nullable DataFile indexFile) {}

  private SegmentWriter() {}

  /** About how much memory it takes to encode or index one column of numbers. */
  public static long workingBytes(int rowCount) {
    return (long) WORKING_BYTES_PER_ROW * rowCount;
  }

  /** Writes the rows of the batches, which have the table's columns, with the table's indexes. */
  public static Segment write(Table table, List<Batch> batches, DataFiles files) {
    List<Part> parts = new ArrayList<>();
    for (int position = 0; position < table.columns().size(); position++) {
      int at = position;
      parts.add(encode(table, at, batches.stream().map(batch -> batch.column(at)).toList(), files));
    }
    return write(parts, files);
  }

  /** Encodes one column of a table's rows, and writes its index file if it needs one. */
  public static Part encode(Table table, int position, List<Vector> pieces, DataFiles files) {
    YieldPoint.pass();
    int rowCount = pieces.stream().mapToInt(Vector::size).sum();
    EncodedColumn encoded = EncodedColumn.of(table.columns().get(position), pieces);
    DataFile indexFile =
        table.indexOn(position).isPresent() && needsIndexFiles(rowCount)
            ? writeIndex(StoredColumn.of(encoded.arrow(), rowCount), encoded.statistics(), files)
            : null;
    return new Part(rowCount, encoded, indexFile);
  }

  /** Writes one file with these columns. */
  public static Segment write(List<Part> parts, DataFiles files) {
    int rowCount = parts.get(0).rowCount();
    List<ArrowColumn> fields = new ArrayList<>();
    List<SegmentColumn> columns = new ArrayList<>();
    for (Part part : parts) {
      columns.add(new SegmentColumn(fields.size(), part.encoded().statistics(), part.indexFile()));
      fields.add(part.encoded().arrow());
    }
    return new Segment(
        ArrowWriter.write(fields).writeTo(files, "arrow"), rowCount, List.copyOf(columns));
  }

  /** A column that holds one value in every row. */
  public static EncodedColumn encodeConstant(SegmentColumn.Constant constant, int rowCount) {
    return EncodedColumn.of(
        new Column("constant", constant.type(), true),
        List.of(Vectors.repeat(constant.type(), constant.value(), rowCount)));
  }

  public static boolean needsIndexFiles(int rowCount) {
    return rowCount > TINY_ROWS;
  }

  public static DataFile writeIndex(StoredColumn column, ZoneMap statistics, DataFiles files) {
    return buildIndex(column, statistics).writeTo(files, "index");
  }

  /** An index depends only on the order of the values, which any type of their family gives. */
  static FileImage buildIndex(StoredColumn column, ZoneMap statistics) {
    Range range = statistics.range();
    Object sample = range == null ? null : range.low();
    DataType type =
        sample instanceof BigDecimal
            ? DataType.widestDecimal(statistics.scale())
            : Values.typeOf(sample);
    return IndexWriter.write(column, type);
  }
}
