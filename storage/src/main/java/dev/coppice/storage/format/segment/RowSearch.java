package dev.coppice.storage.format.segment;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.core.set.Overlap;
import dev.coppice.storage.core.set.RangeSet;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.format.column.SelectionVector;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Searches the rows of a segment that are not deleted. */
public final class RowSearch {
  private RowSearch() {}

  /** The first whose value in a column is in the set. Statistics often spare opening the file. */
  public static OptionalInt findFirst(
      Segment segment, int column, ValueSet values, DataType type, DataFiles files) {
    if (segment.overlap(column, values) == Overlap.NONE) {
      return OptionalInt.empty();
    }
    try (OpenSegment open = new OpenSegment(segment, files)) {
      SelectionVector rows = SelectionVector.ofRun(0, segment.rowCount());
      open.column(column).test(values, type).narrow(rows);
      return IntStream.range(0, rows.size())
          .map(rows::row)
          .filter(row -> !segment.deleted().contains(row))
          .findFirst();
    }
  }

  /** Whether any row has NULL in a column. */
  public static boolean anyNull(
      List<Segment> segments, int column, DataType type, DataFiles files) {
    ValueSet onlyNull = RangeSet.none(type).withNull(true);
    return segments.stream()
        .anyMatch(segment -> findFirst(segment, column, onlyNull, type, files).isPresent());
  }
}
