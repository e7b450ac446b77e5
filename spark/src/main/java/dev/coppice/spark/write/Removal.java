package dev.coppice.spark.write;

import dev.coppice.spark.type.Condition;
import dev.coppice.storage.catalog.Partition;
import dev.coppice.storage.catalog.Segment;
import dev.coppice.storage.catalog.Table;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.scan.ColumnCriterion;
import dev.coppice.storage.scan.Criterion;
import dev.coppice.storage.scan.ScanOutput;
import dev.coppice.storage.scan.ScanRules;
import dev.coppice.storage.scan.SegmentScan;
import dev.coppice.storage.scan.Target;
import dev.coppice.storage.segment.OpenSegment;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.vector.Batch;
import dev.coppice.storage.vector.LongVector;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import org.roaringbitmap.buffer.MutableRoaringBitmap;

/**
 * Takes out the rows that an overwrite replaces, on the driver. A segment's least and greatest
 * values mostly show that it goes or stays whole; in the others, rows are marked as deleted.
 */
final class Removal {
  private static final ScanRules RULES = new ScanRules(true, false, false, List.of());

  private final Table table;
  private final List<Criterion> criteria;
  private final Keys keys;
  private final DataFiles files;

  /** The columns of a key that has several: each may have a new value, but not all in one row. */
  private final List<Integer> compared;

  private Removal(
      Table table, List<Criterion> criteria, List<Integer> compared, Keys keys, DataFiles files) {
    this.table = table;
    this.criteria = criteria;
    this.compared = compared;
    this.keys = keys;
    this.files = files;
  }

  static Removal where(List<Condition> conditions, Table table, DataFiles files) {
    return new Removal(
        table, Condition.criteriaOf(conditions, table), List.of(), new Keys(), files);
  }

  static Removal byKey(List<Integer> key, Keys keys, Table table, DataFiles files) {
    List<Criterion> criteria = new ArrayList<>();
    for (int position : key) {
      DataType type = table.columns().get(position).type();
      int place = criteria.size();
      criteria.add(new ColumnCriterion(place, position, type, keys.valuesAt(place, type), false));
    }
    return new Removal(table, criteria, key.size() > 1 ? key : List.of(), keys, files);
  }

  /** Those whose bounds admit such rows. */
  List<Partition> leaves() {
    return RULES.leavesOf(table, table.leavesOf(null), criteria).stream()
        .mapToObj(table.partitions()::get)
        .toList();
  }

  /** What is left of a leaf's segments. */
  List<Segment> keptOf(Partition leaf) {
    List<Segment> kept = new ArrayList<>();
    for (Segment segment : leaf.segments()) {
      List<Criterion> open = RULES.openIn(segment, criteria).orElse(null);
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

  private MutableRoaringBitmap matchesIn(Segment segment, List<Criterion> open) {
    ScanOutput output =
        new ScanOutput(
            Stream.concat(compared.stream(), Stream.of(ScanOutput.ROW_ID))
                .mapToInt(Integer::intValue)
                .toArray(),
            Stream.concat(
                    compared.stream().map(at -> table.columns().get(at).type()),
                    Stream.of(DataType.BIGINT))
                .toList(),
            new BitSet());
    MutableRoaringBitmap matches = new MutableRoaringBitmap();
    try (OpenSegment opened = new OpenSegment(segment, files)) {
      SegmentScan.Batches batches =
          new SegmentScan(
                  new Target(segment, 0, open, new LongAdder()),
                  opened,
                  new SegmentScan.Workspace(RULES, output),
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
