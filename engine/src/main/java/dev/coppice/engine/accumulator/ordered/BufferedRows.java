package dev.coppice.engine.accumulator.ordered;

import dev.coppice.engine.accumulator.Accumulator;
import dev.coppice.engine.accumulator.GroupIds;
import dev.coppice.engine.accumulator.GroupedRows;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows of arguments, held with the group of each. */
final class BufferedRows {
  private final List<DataType> types;
  private final List<Contents> pieces = new ArrayList<>();
  private int groupCount;
  private long bytes;
  private @Nullable GroupedRows arranged;

  /** Some rows that were held. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Contents(Batch arguments, int[] groupOfRow) {}

  BufferedRows(List<DataType> types) {
    this.types = types;
  }

  void add(GroupIds groups, List<Vector> arguments) {
    Batch batch = new Batch(arguments, groups.size()).compacted();
    pieces.add(new Contents(batch, groups.ids().clone()));
    groupCount = Math.max(groupCount, groups.groupCount());
    bytes += batch.bytes() + 4L * batch.size();
  }

  /** Adds the rows of each source group to the accumulator. None may be added here afterwards. */
  void addTo(Accumulator target, GroupIds groups, int[] sources) {
    if (sources.length >= groupCount
        && Arrays.equals(sources, RowNumbers.range(0, sources.length))) {
      for (Contents piece : pieces) {
        target.add(groups.take(piece.groupOfRow), piece.arguments.columns());
      }
    } else {
      arranged().addTo(target, groups, sources);
    }
  }

  private synchronized GroupedRows arranged() {
    if (arranged == null) {
      Contents all = concatenated();
      arranged = new GroupedRows(all.groupOfRow, all.arguments);
    }
    return arranged;
  }

  Contents takeAll() {
    Contents all = concatenated();
    pieces.clear();
    bytes = 0;
    return all;
  }

  long bytes() {
    return bytes;
  }

  private Contents concatenated() {
    Batch all = Batch.concat(types, pieces.stream().map(Contents::arguments).toList());
    int[] groups = new int[all.size()];
    int at = 0;
    for (Contents piece : pieces) {
      System.arraycopy(piece.groupOfRow, 0, groups, at, piece.groupOfRow.length);
      at += piece.groupOfRow.length;
    }
    return new Contents(all, groups);
  }
}
