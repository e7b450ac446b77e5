package dev.coppice.spark.write;

import dev.coppice.spark.type.PushedFilter;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.format.segment.OpenSegment;
import dev.coppice.storage.scan.CandidateSegment;
import dev.coppice.storage.scan.ColumnPredicate;
import dev.coppice.storage.scan.ScanOptions;
import dev.coppice.storage.scan.ScanOutput;
import dev.coppice.storage.scan.ScanPredicate;
import dev.coppice.storage.scan.SegmentScan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.roaringbitmap.buffer.MutableRoaringBitmap;

/**
 * Takes out the rows that an overwrite replaces, on the driver. A segment's least and greatest
 * values mostly show that it goes or stays whole; in the others, rows are marked as deleted.
 *
 * @param compared the columns of a key that has several: each may have a new value, but not all in
 *     one row
 */
record OverwrittenRows(
    Table table,
    List<ScanPredicate> predicates,
    List<Integer> compared,
    OverwrittenKeys keys,
    DataFiles files) {
  private static final ScanOptions OPTIONS = new ScanOptions(true, false, false, List.of());

  static OverwrittenRows where(List<PushedFilter> conditions, Table table, DataFiles files) {
    return new OverwrittenRows(
        table,
        PushedFilter.predicatesOf(conditions, table),
        List.of(),
        new OverwrittenKeys(),
        files);
  }

  static OverwrittenRows byKey(
      List<Integer> key, OverwrittenKeys keys, Table table, DataFiles files) {
    List<ScanPredicate> predicates = new ArrayList<>();
    for (int position : key) {
      DataType type = table.columns().get(position).type();
      int ordinal = predicates.size();
      predicates.add(
          new ColumnPredicate(ordinal, position, type, keys.valuesAt(ordinal, type), false));
    }
    return new OverwrittenRows(table, predicates, key.size() > 1 ? key : List.of(), keys, files);
  }

  /** Those whose bounds admit such rows. */
  List<Partition> leaves() {
    return OPTIONS.leavesOf(table, table.leavesOf(null), predicates).stream()
        .mapToObj(table.partitions()::get)
        .toList();
  }

  /** What is left of a leaf's segments. */
  List<Segment> keptOf(Partition leaf) {
    List<Segment> kept = new ArrayList<>();
    for (Segment segment : leaf.segments()) {
      List<ScanPredicate> open = OPTIONS.openIn(segment, predicates).orElse(null);
      if (open == null) {
        kept.add(segment);
      } else if (!open.isEmpty() || !compared.isEmpty()) {
        MutableRoaringBitmap deleted = matchesIn(segment, open);
        deleted.or(segment.deleted());
        deleted.runOptimize();
        if (deleted.getCardinality() < segment.rowCount()) {
          kept.add(segment.withDeleted(deleted));
        }
      }
    }
    return kept;
  }

  private MutableRoaringBitmap matchesIn(Segment segment, List<ScanPredicate> open) {
    int[] positions =
        Arrays.copyOf(compared.stream().mapToInt(at -> at).toArray(), compared.size() + 1);
    positions[compared.size()] = ScanOutput.ROW_ID;
    List<DataType> types = new ArrayList<>();
    compared.forEach(at -> types.add(table.columns().get(at).type()));
    types.add(DataType.BIGINT);
    ScanOutput output = new ScanOutput(positions, types, new BitSet());
    MutableRoaringBitmap matches = new MutableRoaringBitmap();
    try (OpenSegment opened = new OpenSegment(segment, files)) {
      SegmentScan.Batches batches =
          new SegmentScan(
                  new CandidateSegment(segment, 0, open, new LongAdder()),
                  opened,
                  new SegmentScan.Workspace(OPTIONS, output),
                  1)
              .rows(0, segment.rowCount());
      for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
        for (int row = 0; row < batch.size(); row++) {
          if (compared.isEmpty()
              || keys.contains(batch.columns().subList(0, compared.size()), row)) {
            matches.add((int) ((LongVector) batch.column(compared.size())).values()[row]);
          }
        }
      }
    }
    return matches;
  }
}
