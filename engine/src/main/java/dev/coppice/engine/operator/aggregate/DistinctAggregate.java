package dev.coppice.engine.operator.aggregate;

import dev.coppice.engine.accumulator.Accumulator;
import dev.coppice.engine.accumulator.GroupIds;
import dev.coppice.engine.accumulator.GroupedRows;
import dev.coppice.engine.operator.hash.KeyTable;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.spill.PartitionedBatch;
import dev.coppice.engine.runtime.spill.RowBuckets;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.Vector;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Collects each group's distinct arguments, and gives them to the function at the end. When they
 * outgrow their room, it moves them into buckets and starts afresh.
 */
final class DistinctAggregate implements Accumulator {
  private static final String PURPOSE = "a DISTINCT aggregate";

  private final Accumulator function;
  private final MemoryAccount memory;

  /** Of the group, and then of the arguments. */
  private final List<DataType> types;

  private final MemoryAccount.Reservation reservation;
  private KeyTable seen;
  private @Nullable GroupedRows arranged;
  private @Nullable RowBuckets spilled;
  private final BitSet spilledGroups = new BitSet();

  DistinctAggregate(Accumulator function, List<DataType> arguments, MemoryAccount memory) {
    this.function = function;
    this.memory = memory;
    this.types = Stream.concat(Stream.of(DataType.BIGINT), arguments.stream()).toList();
    this.reservation = memory.reserveFor(PURPOSE);
    this.seen = new KeyTable(types, reservation);
  }

  @Override
  public DataType type() {
    return function.type();
  }

  @Override
  public void add(GroupIds groups, List<Vector> arguments) {
    // More than the room, so that a GROUP BY first spills whole groups, which is cheaper.
    if (reservation.bytes() > memory.room() * 3 / 2) {
      spill();
    }
    seen.insert(new Batch(List.of(groups.asColumn()), groups.size()).plus(arguments));
  }

  @Override
  public void merge(GroupIds groups, Accumulator other, int[] sources) {
    DistinctAggregate theirs = (DistinctAggregate) other;
    theirs.arranged().addTo(this, groups, sources);
    RowBuckets theirBuckets = theirs.spilled;
    int[] wanted =
        IntStream.range(0, theirBuckets == null ? 0 : sources.length)
            .filter(at -> theirs.spilledGroups.get(sources[at]))
            .toArray();
    if (theirBuckets != null && wanted.length > 0) {
      GroupIds targets = groups.take(wanted);
      int[] theirGroups = RowNumbers.take(sources, wanted, wanted.length);
      for (int bucket = 0; bucket < PartitionedBatch.BUCKETS; bucket++) {
        byGroup(distinctIn(theirBuckets, bucket)).addTo(this, targets, theirGroups);
      }
    }
  }

  @Override
  public Vector result(int groupCount) {
    if (spilled == null) {
      addToFunction(seen.keys(), groupCount);
    } else {
      RowBuckets buckets = spill();
      for (int bucket = 0; bucket < PartitionedBatch.BUCKETS; bucket++) {
        addToFunction(distinctIn(buckets, bucket), groupCount);
      }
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

  private synchronized GroupedRows arranged() {
    arranged = arranged == null ? byGroup(seen.keys()) : arranged;
    return arranged;
  }

  private RowBuckets spill() {
    // The buckets have an account of their own, as they do not crowd the groups.
    RowBuckets buckets =
        spilled == null
            ? new RowBuckets(types, UnaryOperator.identity(), 0, memory.part(), PURPOSE)
            : spilled;
    BatchStream keys = BatchStream.slicing(seen.keys());
    keys.forEach(
        batch -> {
          Arrays.stream(GroupIds.idsIn(batch.column(0))).forEach(spilledGroups::set);
          buckets.accept(batch, 0);
        });
    buckets.finish();
    seen.release();
    seen = new KeyTable(types, reservation);
    spilled = buckets;
    return buckets;
  }

  private Batch distinctIn(RowBuckets buckets, int bucket) {
    KeyTable table = new KeyTable(types, memory.reserveFor(PURPOSE));
    buckets.read(bucket).forEach(table::insert);
    Batch keys = table.keys();
    table.release();
    return keys;
  }

  private void addToFunction(Batch keys, int groupCount) {
    if (keys.size() > 0) {
      function.add(
          new GroupIds(GroupIds.idsIn(keys.column(0)), groupCount), argumentsOf(keys).columns());
    }
  }

  private static GroupedRows byGroup(Batch keys) {
    return new GroupedRows(GroupIds.idsIn(keys.column(0)), argumentsOf(keys));
  }

  private static Batch argumentsOf(Batch keys) {
    return keys.select(RowNumbers.range(1, keys.columns().size() - 1));
  }
}
