package dev.coppice.engine.aggregate;

import dev.coppice.engine.accumulator.Accumulator;
import dev.coppice.engine.accumulator.GroupedRows;
import dev.coppice.engine.accumulator.Groups;
import dev.coppice.engine.hash.KeyTable;
import dev.coppice.engine.schedule.MemoryAccount;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.vector.Batch;
import dev.coppice.storage.vector.Rows;
import dev.coppice.storage.vector.Vector;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects each group's distinct arguments, and gives them to the function at the end. */
final class Distinct implements Accumulator {
  private final Accumulator function;

  /** The group, and then the arguments. */
  private final KeyTable seen;

  private @Nullable GroupedRows arranged;

  Distinct(Accumulator function, List<DataType> arguments, MemoryAccount memory) {
    this.function = function;
    this.seen =
        new KeyTable(
            Stream.concat(Stream.of(DataType.BIGINT), arguments.stream()).toList(),
            memory.reserveFor("a DISTINCT aggregate"));
  }

  @Override
  public DataType type() {
    return function.type();
  }

  @Override
  public void add(Groups groups, List<Vector> arguments) {
    seen.insert(new Batch(List.of(groups.asColumn()), groups.ids().length).plus(arguments));
  }

  @Override
  public void merge(Groups groups, Accumulator other, int[] sources) {
    ((Distinct) other).arranged().addTo(this, groups, sources);
  }

  private synchronized GroupedRows arranged() {
    if (arranged == null) {
      Batch all = seen.keys();
      arranged = new GroupedRows(Groups.idsIn(all.column(0)), argumentsOf(all));
    }
    return arranged;
  }

  @Override
  public Vector result(int groupCount) {
    Batch all = seen.keys();
    if (all.size() > 0) {
      function.add(new Groups(Groups.idsIn(all.column(0)), groupCount), argumentsOf(all).columns());
    }
    release();
    return function.result(groupCount);
  }

  /** The key table has a reservation of its own. */
  @Override
  public long bytes() {
    return 0;
  }

  @Override
  public boolean growsWithRows() {
    return true;
  }

  @Override
  public void release() {
    seen.release();
  }

  private static Batch argumentsOf(Batch keys) {
    return keys.select(Rows.range(1, keys.columns().size() - 1));
  }
}
