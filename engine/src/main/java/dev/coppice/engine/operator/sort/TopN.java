package dev.coppice.engine.operator.sort;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.Sink;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.RowSorter;
import dev.coppice.storage.core.vector.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Passes on to a thread's sort only the rows that may be among the first few. It holds them back
 * until the end, unless they outgrow their room.
 */
final class TopN implements Sink {
  private final RowOrder order;
  private final int wanted;

  /** The input's types, and one more for each row's morsel. */
  private final List<DataType> types;

  private final SortBuffer sort;
  private final MemoryAccount.Reservation reservation;
  private final List<Batch> kept = new ArrayList<>();
  private int keptRows;
  private long keptBytes;

  /** The last of the wanted rows so far: one that does not come before it is of no use. */
  private @Nullable Batch cutoff;

  TopN(RowOrder order, int wanted, BatchLayout input, SortBuffer sort, MemoryAccount memory) {
    this.order = order;
    this.wanted = Math.max(1, wanted);
    this.types = Stream.concat(input.types().stream(), Stream.of(DataType.BIGINT)).toList();
    this.sort = sort;
    this.reservation = memory.reserveFor(SortBuffer.PURPOSE);
  }

  @Override
  public void accept(Batch batch, int morsel) {
    Batch useful = cutoff == null ? batch : before(cutoff, batch);
    if (useful.size() == 0) {
      return;
    }
    kept.add(useful.plus(List.of(Vectors.repeat(DataType.BIGINT, (long) morsel, useful.size()))));
    keptRows += useful.size();
    keptBytes += SortBuffer.COPIES * useful.bytes();
    boolean isOverRoom = keptBytes > reservation.account().room();
    if (keptRows >= 2 * wanted + (isOverRoom ? 0 : Batch.TARGET_SIZE)) {
      truncate();
    } else if (isOverRoom) {
      finish();
    }
    reservation.resize(keptBytes);
  }

  /** Passes on the rows that it has kept, in the order of their morsels. */
  SortBuffer finish() {
    Batch all = Batch.concat(types, kept);
    int width = types.size() - 1;
    long[] morsels = ((LongVector) all.column(width)).values();
    int[] rows = RowSorter.byKey(morsels, RowNumbers.range(0, all.size()));
    kept.clear();
    keptRows = 0;
    keptBytes = 0;
    reservation.resize(0);
    for (int from = 0, to = 0; from < rows.length; from = to) {
      while (to < rows.length && morsels[rows[to]] == morsels[rows[from]]) {
        to++;
      }
      sort.accept(
          all.select(RowNumbers.range(0, width))
              .take(Arrays.copyOfRange(rows, from, to), to - from),
          (int) morsels[rows[from]]);
    }
    return sort;
  }

  private void truncate() {
    Batch all = Batch.concat(types, kept);
    int[] sorted = order.sort(all);
    Batch first = all.take(sorted, wanted).compacted();
    kept.clear();
    kept.add(first);
    keptRows = wanted;
    keptBytes = SortBuffer.COPIES * first.bytes();
    cutoff = first.slice(wanted - 1, 1).compacted();
  }

  private Batch before(Batch last, Batch batch) {
    int[] rows = new int[batch.size()];
    int count = 0;
    for (int row = 0; row < rows.length; row++) {
      if (order.compare(batch, row, last, 0) < 0) {
        rows[count++] = row;
      }
    }
    return batch.take(rows, count).compacted();
  }
}
