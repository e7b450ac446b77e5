package dev.coppice.storage.table;

import dev.coppice.storage.catalog.Segment;
import dev.coppice.storage.catalog.Table;
import dev.coppice.storage.column.RowList;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.segment.OpenSegment;
import dev.coppice.storage.segment.RowSearch;
import dev.coppice.storage.set.RangeSet;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.type.Values;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Checks that rows from elsewhere belong in a partition. */
public final class KeyCheck {
  private KeyCheck() {}

  /**
   * A key of a live row of the segments that the partition does not take, as SQL text. A segment's
   * least and greatest key usually prove that there is none, and then no file is opened.
   */
  public static Optional<String> findStrayKey(
      List<Segment> segments, Table table, int position, DataFiles files) {
    int key = table.partitionKey().orElseThrow();
    DataType type = table.columns().get(key).type();
    boolean takesNull = table.partitions().get(position).bound() == null;
    RangeSet strays = RangeSet.of(type, table.keysOf(position)).withNull(takesNull).complement();
    for (Segment segment : segments) {
      OptionalInt row = RowSearch.findFirst(segment, key, strays, type, files);
      if (row.isPresent()) {
        try (OpenSegment open = new OpenSegment(segment, files)) {
          Object stray = open.column(key).read(RowList.ofRun(row.getAsInt(), 1), type).get(0);
          return Optional.of(Values.toSql(stray == null ? null : Values.asDeclared(stray, type)));
        }
      }
    }
    return Optional.empty();
  }
}
