package dev.coppice.tests.support;

import dev.coppice.storage.Store;
import dev.coppice.storage.Transaction;
import dev.coppice.storage.catalog.change.SegmentChange.MergeSegments;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.format.segment.SegmentWriter;
import dev.coppice.storage.write.SegmentRows;
import java.util.ArrayList;
import java.util.List;

/** Merges segments at a moment that a test chooses, as the automatic merge would. */
public final class Merges {
  private Merges() {}

  /** Makes one segment of a table whose rows all lie in its first partition. */
  public static void mergeAll(Store store, String tableName) {
    try (Transaction merge = store.begin()) {
      Table table = merge.snapshot().table(tableName);
      List<Batch> rows = new ArrayList<>();
      SegmentRows.read(table, table.segments(), merge.files(), rows::add);
      Segment merged = SegmentWriter.write(table, rows, merge.files());
      merge.apply(
          MergeSegments.of(
              table, table.partitions().get(0).id(), table.segments(), List.of(merged)));
      merge.commit();
    }
  }
}
