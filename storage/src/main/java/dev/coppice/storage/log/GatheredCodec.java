package dev.coppice.storage.log;

import dev.coppice.storage.catalog.Change;
import dev.coppice.storage.catalog.Gathered;
import dev.coppice.storage.catalog.GatheredColumn;
import dev.coppice.storage.catalog.Partition;
import dev.coppice.storage.catalog.SetGathered;
import dev.coppice.storage.catalog.SetPreference;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.Table;
import dev.coppice.storage.codec.Decoder;
import dev.coppice.storage.codec.Encoder;
import dev.coppice.storage.codec.ValueCodec;
import dev.coppice.storage.histogram.PackedHistogram;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The bytes of gathered statistics and of preferences. */
final class GatheredCodec {
  private GatheredCodec() {}

  /** The changes that give a snapshot's tables, as a checkpoint lists them, their statistics. */
  static List<Change> changesOf(Snapshot snapshot) {
    List<Change> changes = new ArrayList<>();
    for (Table table : snapshot.tables().values()) {
      Map<Long, Optional<Gathered>> leaves = new LinkedHashMap<>();
      for (Partition leaf : table.partitions()) {
        if (leaf.gathered() != null) {
          leaves.put(leaf.id(), Optional.of(leaf.gathered()));
        }
      }
      if (!leaves.isEmpty()) {
        changes.add(SetGathered.of(table, leaves));
      }
      table
          .preferences()
          .forEach((name, value) -> changes.add(new SetPreference(table.id(), name, value)));
    }
    return changes;
  }

  static void writeSetGathered(Encoder out, SetGathered change) {
    out.number(change.tableId());
    out.number(change.columns());
    out.map(
        change.leaves(),
        Encoder::number,
        (same, gathered) -> same.optional(gathered.orElse(null), GatheredCodec::writeGathered));
  }

  static SetGathered readSetGathered(Decoder in) {
    return new SetGathered(
        in.number(),
        in.number(),
        in.map(
            Decoder::number,
            same -> Optional.ofNullable(same.optional(GatheredCodec::readGathered))));
  }

  static void writeSetPreference(Encoder out, SetPreference change) {
    out.number(change.tableId());
    out.text(change.name());
    out.optional(change.value(), Encoder::text);
  }

  static SetPreference readSetPreference(Decoder in) {
    return new SetPreference(in.number(), in.text(), in.optional(Decoder::text));
  }

  private static void writeGathered(Encoder out, Gathered gathered) {
    out.number(gathered.id());
    ValueCodec.write(out, gathered.time());
    out.number(gathered.dataVersion());
    out.number(gathered.rows());
    out.map(gathered.columns(), Encoder::integer, GatheredCodec::writeColumn);
  }

  private static Gathered readGathered(Decoder in) {
    return new Gathered(
        in.number(),
        (LocalDateTime) ValueCodec.read(in),
        in.number(),
        in.number(),
        in.map(Decoder::integer, GatheredCodec::readColumn));
  }

  private static void writeColumn(Encoder out, GatheredColumn column) {
    out.number(column.size());
    out.flag(column.onlyIfSkewed());
    ValueCodec.write(out, column.percent());
    out.number(column.sampleRows());
    out.bytes(column.histogram().toBytes());
  }

  private static GatheredColumn readColumn(Decoder in) {
    return new GatheredColumn(
        in.integer(),
        in.flag(),
        (Double) ValueCodec.read(in),
        in.number(),
        new PackedHistogram(in.bytes()));
  }
}
