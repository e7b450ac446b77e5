package dev.coppice.engine.accumulator;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows of arguments, held with the group of each. */
final class BufferedRows {
  /** The arguments, and then the group. */
  private final List<DataType> types;

  private final List<Batch> batches = new ArrayList<>();
  private long size;
  private long bytes;
  private @Nullable GroupedRows arranged;

  /** All the rows that were held. */
  record Contents(Batch arguments, Vector groups) {
    int[] groupOfRow() {
      return GroupIds.idsIn(groups);
    }
  }

  BufferedRows(List<DataType> arguments) {
    types = Stream.concat(arguments.stream(), Stream.of(DataType.BIGINT)).toList();
  }

  void add(GroupIds groups, List<Vector> arguments) {
    Batch batch =
        new Batch(arguments, groups.ids().length).compacted().plus(List.of(groups.asColumn()));
    batches.add(batch);
    size += batch.size();
    bytes += batch.bytes();
  }

  /** Adds the rows of each source group to the accumulator. None may be added here afterwards. */
  void addTo(Accumulator target, GroupIds groups, int[] sources) {
    arranged().addTo(target, groups, sources);
  }

  private synchronized GroupedRows arranged() {
    if (arranged == null) {
      Contents all = concatenated();
      arranged = new GroupedRows(all.groupOfRow(), all.arguments);
    }
    return arranged;
  }

  Contents takeAll() {
    Contents all = concatenated();
    batches.clear();
    size = 0;
    bytes = 0;
    return all;
  }

  long size() {
    return size;
  }

  long bytes() {
    return bytes;
  }

  private Contents concatenated() {
    Batch all = Batch.concat(types, batches);
    batches.clear();
    batches.add(all);
    int width = types.size() - 1;
    return new Contents(all.select(RowNumbers.range(0, width)), all.column(width));
  }
}
