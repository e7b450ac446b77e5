package dev.coppice.storage.catalog.segment;

import dev.coppice.storage.core.set.Overlap;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.file.DataFile;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;
import org.roaringbitmap.buffer.MutableRoaringBitmap;

/**
 * Up to a million rows in one file. It knows nothing of its table, and so can move to another.
 *
 * @param rowCount the rows in the file, the deleted ones included
 * @param deleted the numbers of the rows that no longer count
 * @param columns one for each column of the table, in the table's order
 */
public record Segment(
    DataFile file, int rowCount, List<SegmentColumn> columns, ImmutableRoaringBitmap deleted) {
  /** A segment with no deleted rows. */
  public Segment(DataFile file, int rowCount, List<SegmentColumn> columns) {
    this(file, rowCount, columns, new MutableRoaringBitmap());
  }

  public int liveRows() {
    return rowCount - deleted.getCardinality();
  }

  public ImmutableRoaringBitmap liveRowNumbers() {
    return ImmutableRoaringBitmap.flip(deleted, 0L, rowCount);
  }

  /** The same rows, described differently. */
  public Segment withColumns(List<SegmentColumn> next) {
    return new Segment(file, rowCount, List.copyOf(next), deleted);
  }

  public Segment withDeleted(ImmutableRoaringBitmap next) {
    return new Segment(file, rowCount, columns, next);
  }

  public Segment withoutRows(ImmutableRoaringBitmap rows) {
    MutableRoaringBitmap all = ImmutableRoaringBitmap.or(deleted, rows);
    all.runOptimize();
    return withDeleted(all);
  }

  public SegmentColumn column(int position) {
    return columns.get(position);
  }

  /** How much of the segment the set admits in one column, judged without opening the file. */
  public Overlap overlap(int position, ValueSet values) {
    ZoneMap statistics = column(position).statistics();
    return values.overlap(statistics.range(), statistics.nullCount() > 0);
  }

  /** Its own file and those of its indexes. */
  public Stream<DataFile> files() {
    return Stream.concat(
        Stream.of(file), columns.stream().flatMap(column -> Stream.ofNullable(column.indexFile())));
  }

  public Segment withIndexFiles(IntFunction<Optional<DataFile>> fileOfColumn) {
    return withColumns(
        IntStream.range(0, columns.size())
            .mapToObj(
                position ->
                    column(position).withIndexFile(fileOfColumn.apply(position).orElse(null)))
            .toList());
  }
}
