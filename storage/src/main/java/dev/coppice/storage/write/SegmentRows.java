package dev.coppice.storage.write;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.work.YieldPoint;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.format.column.SelectionVector;
import dev.coppice.storage.format.segment.OpenSegment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.roaringbitmap.BatchIterator;

/** Reads whole rows, for writing them again. */
public final class SegmentRows {
  private SegmentRows() {}

  /** Writes the live rows of some of a table's segments anew, in order. */
  public static List<Segment> copy(
      Table table, List<Segment> segments, DataFiles files, WriteResources resources) {
    return files
        .verification()
        .verifying(
            () -> {
              try (TableWriter writer =
                  new TableWriter(table.holding(List.of()), files, resources, null)) {
                read(table, segments, files, writer::write);
                return writer.finish().values().stream().flatMap(List::stream).toList();
              }
            });
  }

  /** Hands over the live rows in order, a batch at a time, all at the same working scales. */
  public static void read(
      Table table, List<Segment> segments, DataFiles files, Consumer<Batch> consumer) {
    List<DataType> types =
        IntStream.range(0, table.columns().size())
            .mapToObj(column -> table.workingType(column, segments))
            .toList();
    int[] numbers = new int[Batch.TARGET_SIZE];
    SelectionVector rows = new SelectionVector(Batch.TARGET_SIZE);
    for (Segment segment : segments) {
      try (OpenSegment open = new OpenSegment(segment, files)) {
        BatchIterator live = segment.liveRowNumbers().getBatchIterator();
        while (live.hasNext()) {
          YieldPoint.pass();
          int count = live.nextBatch(numbers);
          List<Vector> columns = new ArrayList<>();
          for (DataType type : types) {
            rows.setListed(numbers, 0, count);
            columns.add(open.column(columns.size()).read(rows, type));
          }
          consumer.accept(new Batch(columns, count));
        }
      }
    }
  }
}
