package dev.coppice.engine.aggregate;

import dev.coppice.engine.hash.KeyTable;
import dev.coppice.engine.schedule.MemoryAccount;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.vector.Batch;
import dev.coppice.storage.vector.LongVector;
import dev.coppice.storage.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Collects each group's distinct arguments, and gives them to the function at the end. */
final class Distinct implements Accumulator {
  private final Accumulator function;

  /** The group, and then the arguments. */
  private final KeyTable seen;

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
    long[] ids = new long[groups.ids().length];
    Arrays.setAll(ids, row -> groups.ids()[row]);
    seen.insert(
        new Batch(List.of(new LongVector(DataType.BIGINT, ids, ids.length, null)), ids.length)
            .plus(arguments));
  }

  @Override
  public void merge(Groups groups, Accumulator other) {
    ((Distinct) other).replay((theirs, arguments) -> add(groups.take(theirs), arguments));
  }

  @Override
  public Vector result(int groupCount) {
    replay((groups, arguments) -> function.add(new Groups(groups, groupCount), arguments));
    return function.result(groupCount);
  }

  /** The key table has a reservation of its own. */
  @Override
  public long bytes() {
    return 0;
  }

  private void replay(BiConsumer<int[], List<Vector>> target) {
    Batch all = seen.keys();
    if (all.size() > 0) {
      int[] groups =
          Arrays.stream(((LongVector) all.column(0)).values(), 0, all.size())
              .mapToInt(Math::toIntExact)
              .toArray();
      target.accept(groups, all.columns().subList(1, all.columns().size()));
    }
    seen.release();
  }
}
