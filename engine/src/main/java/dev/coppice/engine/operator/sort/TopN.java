package dev.coppice.engine.operator.sort;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.Sink;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.RowSorter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Passes on to a thread's sort only the rows that may be among the first few. It holds them back
 * until the end, unless they outgrow their room. Morsels may come in any order, and break ties.
 */
final class TopN implements Sink {
  /** So few rows are sorted again for every few more, to keep the threshold strict. */
  private static final int FEW = 1 << 12;

  private static final Variable MORSEL = new Variable(-2, "morsel", DataType.BIGINT);

  private final RowOrder order;
  private final RowOrder withMorsels;
  private final int firstKey;
  private final boolean hasOneKey;
  private final int wanted;
  private final Threshold threshold;

  /** The input's types, and then that of the morsel. */
  private final List<DataType> types;

  private final SortBuffer sort;
  private final MemoryAccount.Reservation reservation;
  private final List<Batch> kept = new ArrayList<>();
  private int keptRows;
  private long keptBytes;

  /** The last of the wanted rows so far: one that does not come before it is of no use. */
  private @Nullable Batch cutoff;

  private int cutoffMorsel;

  TopN(
      List<Sort.Key> keys,
      int wanted,
      BatchLayout input,
      Threshold threshold,
      SortBuffer sort,
      MemoryAccount memory) {
    BatchLayout layout = input.plus(MORSEL);
    this.order = new RowOrder(keys, layout);
    this.withMorsels =
        new RowOrder(Plans.concat(keys, List.of(new Sort.Key(MORSEL, false, false))), layout);
    this.firstKey = input.positionOf(keys.get(0).column());
    this.hasOneKey = keys.size() == 1;
    this.wanted = Math.max(1, wanted);
    this.threshold = threshold;
    this.types = layout.types();
    this.sort = sort;
    this.reservation = memory.reserveFor(SortBuffer.PURPOSE);
  }

  @Override
  public void accept(Batch batch, int morsel) {
    Batch useful = batch;
    if (cutoff != null) {
      int[] rows = order.rowsBefore(batch, cutoff, morsel < cutoffMorsel);
      if (rows.length == 0) {
        return;
      }
      useful = rows.length == batch.size() ? batch : batch.take(rows, rows.length).compacted();
    }
    long[] morsels = new long[useful.size()];
    Arrays.fill(morsels, morsel);
    keep(useful.plus(List.of(new LongVector(DataType.BIGINT, morsels, morsels.length, null))));
  }

  private void keep(Batch rows) {
    kept.add(rows);
    keptRows += rows.size();
    keptBytes += SortBuffer.COPIES * rows.bytes();
    if (keptRows >= wanted + (cutoff == null ? 0 : wanted > FEW ? wanted : 1 + wanted / 4)) {
      truncate();
    }
    if (keptBytes > reservation.room()) {
      finish();
    }
    reservation.resize(keptBytes);
  }

  /** Moves the rows of several threads to the first, whose cutoff then holds for them all. */
  static void pool(List<TopN> all) {
    TopN first = all.get(0);
    if (first.wanted > FEW && first.threshold.bound() != null) {
      return;
    }
    for (TopN other : all.subList(1, all.size())) {
      // The rows of one morsel must stay together, in their order.
      if (other.sort.isEmpty()) {
        other.takeKept().forEach(first::keep);
      }
    }
    if (first.keptRows > first.wanted) {
      first.truncate();
    }
  }

  private List<Batch> takeKept() {
    List<Batch> taken = List.copyOf(kept);
    kept.clear();
    keptRows = 0;
    keptBytes = 0;
    reservation.resize(0);
    return taken;
  }

  /** Passes on the rows that it has kept, morsel by morsel. */
  SortBuffer finish() {
    if (kept.isEmpty()) {
      return sort;
    }
    Batch all = Batch.concat(types, takeKept());
    Batch columns = all.select(RowNumbers.range(0, types.size() - 1));
    long[] morsels = morselsOf(all);
    int[] rows = RowSorter.byKey(morsels, RowNumbers.range(0, all.size()));
    for (int from = 0, to = 0; from < rows.length; from = to) {
      while (to < rows.length && morsels[rows[to]] == morsels[rows[from]]) {
        to++;
      }
      sort.accept(
          columns.take(Arrays.copyOfRange(rows, from, to), to - from), (int) morsels[rows[from]]);
    }
    return sort;
  }

  /** The first rows of all the threads in order, if none has gone to a sort and they are few. */
  static Optional<Batch> firstRows(List<TopN> all) {
    if (all.stream().anyMatch(each -> !each.sort.isEmpty())
        || all.stream().mapToLong(each -> each.keptRows).sum() > Stage.MORSEL_ROWS) {
      return Optional.empty();
    }
    TopN first = all.get(0);
    Batch rows = first.firstOf(all.stream().flatMap(each -> each.kept.stream()).toList());
    return Optional.of(rows.select(RowNumbers.range(0, first.types.size() - 1)));
  }

  private Batch firstOf(List<Batch> batches) {
    Batch all = Batch.concat(types, batches);
    return all.take(withMorsels.sort(all), Math.min(wanted, all.size()));
  }

  private void truncate() {
    Batch first = firstOf(kept).compacted();
    kept.clear();
    kept.add(first);
    keptRows = wanted;
    keptBytes = SortBuffer.COPIES * first.bytes();
    Batch last = first.slice(wanted - 1, 1).compacted();
    int morsel = (int) morselsOf(last)[0];
    // Rows from another thread may be worse than some that this one has passed on.
    if (cutoff == null || withMorsels.compare(last, 0, cutoff, 0) < 0) {
      cutoff = last;
      cutoffMorsel = morsel;
      threshold.offer(last.column(firstKey).get(0), hasOneKey ? morsel : Integer.MAX_VALUE);
    }
  }

  private long[] morselsOf(Batch rows) {
    return ((LongVector) rows.column(types.size() - 1)).values();
  }
}
