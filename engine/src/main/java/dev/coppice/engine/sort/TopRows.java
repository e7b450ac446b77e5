package dev.coppice.engine.sort;

import dev.coppice.engine.pipeline.Flow;
import dev.coppice.engine.pipeline.Runner;
import dev.coppice.engine.pipeline.Sink;
import dev.coppice.engine.schedule.MemoryAccount;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.vector.Batch;
import dev.coppice.storage.vector.RowSorter;
import dev.coppice.storage.vector.Rows;
import dev.coppice.storage.vector.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps, for one thread, the rows that may be among the first few in some order. */
final class TopRows implements Sink {
  private final RowOrder order;
  private final int wanted;

  /** The input's types, and one more for each row's morsel. */
  private final List<DataType> types;

  private final MemoryAccount.Reservation reservation;
  private final List<Batch> kept = new ArrayList<>();
  private int keptRows;

  /** The last of the wanted rows so far: one that does not come before it is of no use. */
  private @Nullable Batch cutoff;

  private TopRows(RowOrder order, int wanted, List<DataType> types, MemoryAccount memory) {
    this.order = order;
    this.wanted = wanted;
    this.types = types;
    this.reservation = memory.reserveFor("a sort");
  }

  /** Rows of the flow that include the wanted ones. Those that tie are in the flow's order. */
  static Batch candidates(Flow input, RowOrder order, int wanted, Runner runner) {
    int width = input.layout().types().size();
    List<DataType> types =
        Stream.concat(input.layout().types().stream(), Stream.of(DataType.BIGINT)).toList();
    List<TopRows> lanes =
        runner.drain(input, () -> new TopRows(order, Math.max(1, wanted), types, runner.memory()));
    Batch all = Batch.concat(types, lanes.stream().flatMap(lane -> lane.kept.stream()).toList());
    int[] byMorsel = RowSorter.ascending(all.column(width), Rows.range(0, all.size()));
    return all.select(Rows.range(0, width)).take(byMorsel, all.size());
  }

  @Override
  public void accept(Batch batch, int morsel) {
    Batch useful = cutoff == null ? batch : before(cutoff, batch);
    if (useful.size() == 0) {
      return;
    }
    kept.add(useful.plus(List.of(Vectors.repeat(DataType.BIGINT, (long) morsel, useful.size()))));
    keptRows += useful.size();
    reservation.grow(2 * useful.bytes());
    if (keptRows >= 2 * wanted + Batch.TARGET_SIZE) {
      Batch all = Batch.concat(types, kept);
      Batch first =
          all.take(order.sort(all, Rows.range(0, all.size()), () -> {}), wanted).compacted();
      kept.clear();
      kept.add(first);
      keptRows = wanted;
      cutoff = first.slice(wanted - 1, 1);
      reservation.resize(2 * first.bytes());
    }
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
