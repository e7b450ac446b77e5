package dev.coppice.storage.catalog;

import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.set.Overlap;
import dev.coppice.storage.set.ValueSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Up to a million rows in one file. It knows nothing of its table, and so can move to another.
 *
 * @param columns one for each column of the table, in the table's order
 */
public record Segment(DataFile file, int rowCount, List<SegmentColumn> columns) {
  public SegmentColumn column(int position) {
    return columns.get(position);
  }

  /** How much of the segment the set admits in one column, judged without opening the file. */
  public Overlap overlap(int position, ValueSet values) {
    ColumnStatistics statistics = column(position).statistics();
    return values.overlap(statistics.range(), statistics.nullCount() > 0);
  }

  /** Its own file and those of its indexes. */
  public Stream<DataFile> files() {
    return Stream.concat(
        Stream.of(file), columns.stream().flatMap(column -> Stream.ofNullable(column.indexFile())));
  }

  Stream<DataFile> filesMissingFrom(Segment other) {
    List<DataFile> kept = other.files().toList();
    return files().filter(own -> !kept.contains(own));
  }

  Segment withIndexFiles(IntFunction<Optional<DataFile>> fileOfColumn) {
    return new Segment(
        file,
        rowCount,
        IntStream.range(0, columns.size())
            .mapToObj(
                position ->
                    column(position).withIndexFile(fileOfColumn.apply(position).orElse(null)))
            .toList());
  }
}
