package dev.coppice.storage.transaction.log;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.change.StatisticsChange.SetPreference;
import dev.coppice.storage.catalog.change.StatisticsChange.SetStatistics;
import dev.coppice.storage.catalog.table.ColumnHistogram;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.PartitionStatistics;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.format.codec.BinaryDecoder;
import dev.coppice.storage.format.codec.BinaryEncoder;
import dev.coppice.storage.format.codec.ValueCodec;
import dev.coppice.storage.statistics.histogram.PackedHistogram;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The bytes of gathered statistics. */
final class StatisticsCodec {
  private StatisticsCodec() {}

  /** The changes that give a snapshot's tables, as a checkpoint lists them, their statistics. */
  static List<Change> changesOf(Snapshot snapshot) {
    List<Change> changes = new ArrayList<>();
    for (Table table : snapshot.tables().values()) {
      Map<Long, Optional<PartitionStatistics>> leaves = new LinkedHashMap<>();
      for (Partition leaf : table.partitions()) {
        if (leaf.gathered() != null) {
          leaves.put(leaf.id(), Optional.of(leaf.gathered()));
        }
      }
      if (!leaves.isEmpty()) {
        changes.add(SetStatistics.of(table, leaves));
      }
      table
          .preferences()
          .forEach((name, value) -> changes.add(new SetPreference(table.id(), name, value)));
    }
    return changes;
  }

  static void writeChange(BinaryEncoder out, SetStatistics change) {
    out.number(change.tableId());
    out.number(change.columns());
    out.map(
        change.leaves(),
        BinaryEncoder::number,
        (same, gathered) -> same.optional(gathered.orElse(null), StatisticsCodec::writeGathered));
  }

  static SetStatistics readChange(BinaryDecoder in) {
    return new SetStatistics(
        in.number(),
        in.number(),
        in.map(
            BinaryDecoder::number,
            same -> Optional.ofNullable(same.optional(StatisticsCodec::readGathered))));
  }

  private static void writeGathered(BinaryEncoder out, PartitionStatistics gathered) {
    out.number(gathered.id());
    ValueCodec.write(out, gathered.time());
    out.number(gathered.dataVersion());
    out.number(gathered.rows());
    out.map(gathered.columns(), BinaryEncoder::integer, StatisticsCodec::writeColumn);
  }

  private static PartitionStatistics readGathered(BinaryDecoder in) {
    return new PartitionStatistics(
        in.number(),
        (LocalDateTime) ValueCodec.read(in),
        in.number(),
        in.number(),
        in.map(BinaryDecoder::integer, StatisticsCodec::readColumn));
  }

  private static void writeColumn(BinaryEncoder out, ColumnHistogram column) {
    out.number(column.size());
    out.flag(column.onlyIfSkewed());
    ValueCodec.write(out, column.percent());
    out.number(column.sampleRows());
    out.bytes(column.histogram().toBytes());
  }

  private static ColumnHistogram readColumn(BinaryDecoder in) {
    return new ColumnHistogram(
        in.integer(),
        in.flag(),
        (Double) ValueCodec.read(in),
        in.number(),
        new PackedHistogram(in.bytes()));
  }
}
