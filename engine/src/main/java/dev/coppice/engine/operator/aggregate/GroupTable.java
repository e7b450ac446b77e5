package dev.coppice.engine.operator.aggregate;

import dev.coppice.engine.accumulator.GroupIds;
import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.operator.hash.KeyTable;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.Sink;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.List;

/** The groups that one thread has met, with the state of each aggregate call. */
final class GroupTable implements Sink {
  static final String PURPOSE = "a GROUP BY";

  private static final int GROUPS_AT_ONCE = 1 << 17;

  private final int[] keyPositions;
  private final MemoryAccount memory;
  private final KeyTable keys;
  private final List<AggregateInput> inputs;
  private final MemoryAccount.Reservation reservation;

  GroupTable(AggregationSpec grouping, MemoryAccount owner) {
    BatchLayout input = grouping.input();
    keyPositions = input.positionsOf(grouping.keys());
    memory = owner.part();
    keys = new KeyTable(input.select(grouping.keys()).types(), memory.reserveFor(PURPOSE));
    inputs =
        grouping.calls().stream().map(call -> new AggregateInput(call, input, memory)).toList();
    reservation = memory.reserveFor(PURPOSE);
    if (keyPositions.length == 0) {
      // With no keys there is one group, even of no rows.
      keys.insert(new Batch(List.of(), 1));
    }
  }

  @Override
  public void accept(Batch batch, int morsel) {
    GroupIds groups = groupsOf(batch.select(keyPositions));
    if (inputs.size() > 2) {
      groups.arrangeIfFew();
    }
    for (AggregateInput each : inputs) {
      each.add(batch, groups);
    }
    reserve();
  }

  /**
   * Takes in the groups of a table with the same calls, and leaves that table as it is.
   *
   * @param keysThere where this table's keys are among the other's
   */
  void absorb(GroupTable other, int[] keysThere) {
    Batch theirKeys = other.keys().select(keysThere);
    for (int first = 0; first < other.size(); first += GROUPS_AT_ONCE) {
      YieldPoint.pass();
      int count = Math.min(GROUPS_AT_ONCE, other.size() - first);
      absorb(other, theirKeys.slice(first, count), RowNumbers.range(first, count));
    }
  }

  /** Takes in some of another table's groups, under the keys given for them. */
  void absorb(GroupTable other, Batch keysOfSources, int[] sources) {
    GroupIds groups = groupsOf(keysOfSources);
    for (int call = 0; call < inputs.size(); call++) {
      inputs.get(call).accumulator().merge(groups, other.inputs.get(call).accumulator(), sources);
    }
    reserve();
  }

  void release() {
    memory.close();
  }

  int size() {
    return keys.size();
  }

  int keyCount() {
    return keyPositions.length;
  }

  /** What is reserved here counts as part of the table. */
  MemoryAccount memory() {
    return memory;
  }

  long bytes() {
    return memory.bytes();
  }

  boolean isOverRoom() {
    return bytes() > memory.room();
  }

  boolean isHashed() {
    return keys.isHashed();
  }

  List<DataType> resultTypes() {
    return inputs.stream().map(each -> each.accumulator().type()).toList();
  }

  KeyTable keyTable() {
    return keys;
  }

  /** A row for each group. */
  Batch keys() {
    return keys.keys();
  }

  /** For each call, a value for each group. */
  List<Vector> results() {
    return inputs.stream().map(each -> each.accumulator().result(keys.size())).toList();
  }

  /** Each row's group, adding those that are new. */
  GroupIds groupsOf(Batch keyColumns) {
    return keyPositions.length == 0
        ? GroupIds.ofOneGroup(keyColumns.size())
        : new GroupIds(keys.insert(keyColumns), keys.size());
  }

  /** One for each call. */
  List<AggregateInput> inputs() {
    return inputs;
  }

  /** Accounts for what the accumulators have taken in. */
  void reserve() {
    long bytes = 0;
    for (AggregateInput each : inputs) {
      bytes += each.accumulator().bytes();
    }
    reservation.resize(bytes);
  }
}
