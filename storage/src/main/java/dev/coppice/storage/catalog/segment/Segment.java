package dev.coppice.storage.catalog.segment;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.core.set.Overlap;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.file.DataFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;
import org.roaringbitmap.buffer.MutableRoaringBitmap;

/**
 * Up to a million rows. It knows nothing of its table, and so can move to another.
 *
 * @param file the newest of its files, whose name identifies it. It has all the columns, unless
 *     some were updated.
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

  /** The segment with just these rows alive. */
  public Segment withOnly(ImmutableRoaringBitmap rows) {
    return withDeleted(ImmutableRoaringBitmap.flip(rows, 0L, rowCount));
  }

  /**
   * Its successor, which has the same row numbers and other values in some columns.
   *
   * @param updated by position. Each names a new file, the first of which identifies the successor.
   */
  public Segment withUpdated(Map<Integer, SegmentColumn> updated) {
    List<SegmentColumn> next =
        IntStream.range(0, columns.size())
            .mapToObj(at -> updated.getOrDefault(at, column(at).in(fileOf(at))))
            .toList();
    return new Segment(fileOfUpdated(updated), rowCount, next, deleted);
  }

  /** The file that identifies a segment once these of its columns are updated. */
  public static DataFile fileOfUpdated(Map<Integer, SegmentColumn> updated) {
    return requireNonNull(requireNonNull(updated.get(Collections.min(updated.keySet()))).file());
  }

  public DataFile fileOf(int position) {
    return Objects.requireNonNullElse(column(position).file(), file);
  }

  public SegmentColumn column(int position) {
    return columns.get(position);
  }

  /** How much of the segment the set admits in one column, judged without opening the file. */
  public Overlap overlap(int position, ValueSet values) {
    ZoneMap statistics = column(position).statistics();
    return values.overlap(statistics.range(), statistics.nullCount() > 0);
  }

  /** The files that hold its columns. */
  public List<DataFile> columnFiles() {
    List<DataFile> files = new ArrayList<>(List.of(file));
    for (SegmentColumn column : columns) {
      if (column.file() != null && !files.contains(column.file())) {
        files.add(column.file());
      }
    }
    return files;
  }

  /** The size of those files. */
  public long bytes() {
    for (SegmentColumn column : columns) {
      if (column.file() != null) {
        return columnFiles().stream().mapToLong(DataFile::length).sum();
      }
    }
    return file.length();
  }

  /** Those files, those of its indexes, and those of the key ranks that it shares with others. */
  public Stream<DataFile> files() {
    List<DataFile> files = columnFiles();
    for (SegmentColumn column : columns) {
      if (column.indexFile() != null) {
        files.add(column.indexFile());
      }
      for (JoinZoneMap map : column.joinZoneMaps()) {
        map.ranks().segments().forEach(ranks -> files.add(ranks.file()));
      }
    }
    return files.stream();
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
