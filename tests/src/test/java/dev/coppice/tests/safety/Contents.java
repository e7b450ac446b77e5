package dev.coppice.tests.safety;

import dev.coppice.storage.Store;
import dev.coppice.storage.Transaction;
import dev.coppice.storage.catalog.MaterializedView;
import dev.coppice.storage.catalog.PlacedSegment;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.ViewFreshness;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.format.column.SelectionVector;
import dev.coppice.storage.format.segment.OpenSegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;

/** What a database holds, in a form that leaves out ids, file names and the layout of segments. */
final class Contents {
  private Contents() {}

  static List<Object> of(Store store) {
    try (Transaction transaction = store.begin()) {
      Snapshot snapshot = transaction.snapshot();
      List<Object> contents = new ArrayList<>();
      contents.add(new TreeSet<>(snapshot.schemas()));
      contents.add(new TreeMap<>(snapshot.views()));
      contents.add(new TreeSet<>(snapshot.sequences().keySet()));
      for (Table table : new TreeMap<>(snapshot.tables()).values()) {
        contents.add(
            Arrays.asList(
                table.name(),
                String.valueOf(table.partitioning()),
                table.columns(),
                table.indexes(),
                table.constraints(),
                table.comment()));
        for (Partition partition : table.partitions()) {
          contents.add(
              List.of(
                  partition.name(),
                  partition.bound(),
                  rows(table.columns(), partition, transaction.files())));
        }
      }
      for (MaterializedView view : snapshot.materialized().all()) {
        ViewFreshness viewFreshness = snapshot.viewFreshnessOf(view.name());
        contents.add(
            List.of(
                view.name(), view.policy(), view.viewPartitions().size(), viewFreshness.stale()));
        for (Partition viewPartition : viewFreshness.rows().partitions()) {
          contents.add(rows(view.layout().columns(), viewPartition, transaction.files()));
        }
      }
      return contents;
    }
  }

  /** How many rows there are, and a sum of their hashes. */
  private static List<Long> rows(List<Column> columns, Partition partition, DataFiles files) {
    long sum = 0;
    for (Segment segment : partition.segments()) {
      long[] hashes = new long[segment.rowCount()];
      try (OpenSegment open = new OpenSegment(segment, files)) {
        for (int column = 0; column < columns.size(); column++) {
          Vector values =
              open.column(column)
                  .read(SelectionVector.ofRun(0, hashes.length), columns.get(column).type());
          Arrays.setAll(
              hashes,
              row -> Long.rotateLeft(hashes[row], 21) * 31 + Objects.hashCode(values.get(row)));
        }
      }
      segment.deleted().forEach((int row) -> hashes[row] = 0);
      sum += Arrays.stream(hashes).sum();
    }
    return List.of(partition.rowCount(), sum);
  }

  /** The names of the files that the newest snapshot needs. */
  static List<String> files(Store store) {
    try (Transaction transaction = store.begin()) {
      return PlacedSegment.allIn(transaction.snapshot()).stream()
          .flatMap(placed -> placed.segment().files())
          .map(DataFile::name)
          .toList();
    }
  }
}
