package dev.coppice.engine.accumulator.ordered;

import dev.coppice.engine.accumulator.GroupIds;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.RowSorter;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.work.YieldPoint;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Some entries, each a group and a value. Only a list that started empty may be added to.
 *
 * <p>The arrays may be longer than the size.
 */
final class CountedValues {
  private static final int[] ONE_GROUP = new int[Batch.TARGET_SIZE];

  int[] groups;
  long[] values;

  /** How many rows each entry stands for; null if one. */
  long @Nullable [] counts;

  int size;

  CountedValues(int[] groups, long[] values, long @Nullable [] counts, int size) {
    this.groups = groups;
    this.values = values;
    this.counts = counts;
    this.size = size;
  }

  CountedValues() {
    this(new int[16], new long[16], null, 0);
  }

  static CountedValues of(GroupIds groups, long[] values) {
    int size = groups.size();
    boolean isSingle = groups.groupCount() == 1 && size <= ONE_GROUP.length;
    return new CountedValues(isSingle ? ONE_GROUP : groups.ids().clone(), values, null, size);
  }

  /** The entries that {@link #serialized} made these bytes of. */
  static CountedValues of(ByteBuffer bytes) {
    int size = bytes.order(ByteOrder.nativeOrder()).getInt();
    long[] counts = bytes.getInt() == 0 ? null : new long[size];
    CountedValues entries = new CountedValues(new int[size], new long[size], counts, size);
    LongBuffer longs = bytes.asLongBuffer().get(entries.values);
    if (counts != null) {
      longs.get(counts);
    }
    IntBuffer groups =
        bytes.position(bytes.position() + Long.BYTES * longs.position()).asIntBuffer();
    groups.get(entries.groups, 0, groups.remaining());
    return entries;
  }

  /** The groups are left off if they are all the first. */
  byte[] serialized() {
    int longCount = counts == null ? size : 2 * size;
    int groupCount =
        size <= ONE_GROUP.length && Arrays.equals(groups, 0, size, ONE_GROUP, 0, size) ? 0 : size;
    ByteBuffer bytes =
        ByteBuffer.allocate(Integer.BYTES * (2 + groupCount) + Long.BYTES * longCount);
    bytes.order(ByteOrder.nativeOrder()).putInt(size).putInt(counts == null ? 0 : 1);
    LongBuffer longs = bytes.asLongBuffer().put(values, 0, size);
    if (counts != null) {
      longs.put(counts, 0, size);
    }
    bytes
        .position(bytes.position() + Long.BYTES * longCount)
        .asIntBuffer()
        .put(groups, 0, groupCount);
    return bytes.array();
  }

  long countAt(int at) {
    return counts == null ? 1 : counts[at];
  }

  long rowCount() {
    return counts == null ? size : Arrays.stream(counts, 0, size).sum();
  }

  long bytes() {
    return 64 + (counts == null ? 12L : 20L) * values.length;
  }

  void add(int group, long value, long count) {
    if (size == values.length) {
      groups = Arrays.copyOf(groups, 2 * size);
      values = Arrays.copyOf(values, 2 * size);
      counts = counts == null ? null : Arrays.copyOf(counts, 2 * size);
    }
    if (count != 1 && counts == null) {
      counts = new long[values.length];
      Arrays.fill(counts, 1);
    }
    if (counts != null) {
      counts[size] = count;
    }
    groups[size] = group;
    values[size++] = value;
  }

  static CountedValues concat(List<CountedValues> lists) {
    int size = lists.stream().mapToInt(each -> each.size).sum();
    CountedValues all = new CountedValues(new int[size], new long[size], null, 0);
    for (CountedValues each : lists) {
      for (int at = 0; at < each.size; at++) {
        all.add(each.groups[at], each.values[at], each.countAt(at));
      }
    }
    return all;
  }

  CountedValues withGroups(int[] targetOfGroup) {
    return new CountedValues(RowNumbers.take(targetOfGroup, groups, size), values, counts, size);
  }

  CountedValues withValues(long[] next) {
    return new CountedValues(groups, next, counts, size);
  }

  /** The entries in order of group and then of value, with those that are alike made one. */
  CountedValues sortedAndCombined() {
    int[] order =
        RowSorter.order(
            List.of(
                RowSorter.Key.ascending(groupColumn()), RowSorter.Key.ascending(column(values))),
            size);
    int[] sortedGroups = RowNumbers.take(groups, order, size);
    long[] sorted = RowNumbers.take(values, order, size);
    CountedValues combined = new CountedValues();
    long count = 0;
    for (int at = 0; at < size; at++) {
      YieldPoint.passAt(at);
      count += countAt(order[at]);
      if (at + 1 == size
          || sorted[at + 1] != sorted[at]
          || sortedGroups[at + 1] != sortedGroups[at]) {
        combined.add(sortedGroups[at], sorted[at], count);
        count = 0;
      }
    }
    return combined;
  }

  private Vector groupColumn() {
    long[] ids = new long[size];
    for (int at = 0; at < size; at++) {
      ids[at] = groups[at];
    }
    return column(ids);
  }

  private Vector column(long[] longs) {
    return new LongVector(DataType.BIGINT, longs, size, null);
  }

  /** Passes entries on in lists of a batch's size. */
  static final class Writer {
    private final Consumer<CountedValues> target;
    private CountedValues pending = new CountedValues();

    Writer(Consumer<CountedValues> target) {
      this.target = target;
    }

    void add(int group, long value, long count) {
      pending.add(group, value, count);
      if (pending.size == Batch.TARGET_SIZE) {
        YieldPoint.pass();
        flush();
      }
    }

    void addAll(CountedValues entries) {
      target.accept(entries);
    }

    void flush() {
      if (pending.size > 0) {
        target.accept(pending);
        pending = new CountedValues();
      }
    }
  }
}
