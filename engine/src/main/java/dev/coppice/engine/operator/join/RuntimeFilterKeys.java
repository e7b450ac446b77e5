package dev.coppice.engine.operator.join;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import dev.coppice.engine.operator.hash.KeyTable;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.storage.core.set.BloomFilter;
import dev.coppice.storage.core.set.KeySet;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.set.RangeSet;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.BatchSizes;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.Vector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * One key column of a join's build side, as a runtime filter. Numbers that lie close together make
 * a bit set, which costs little to build and to test. Other keys have to be sorted, and a test
 * costs about what the join's own lookup does; so if they are many, their range is passed on, and a
 * Bloom filter.
 */
final class RuntimeFilterKeys implements RuntimeFilterValues {
  private static final int FEW_KEYS = BatchSizes.orTiny(1 << 13, 2);
  private static final int FEW_FOR_PRUNING = 1 << 18;
  private static final long FEW_BITS = 1 << 21;
  private static final long MOST_BITS = 1 << 29;
  private static final long BITS_PER_KEY = 256;

  /** Of a scanned table, for a Bloom filter to repay its making. */
  private static final int ROWS_PER_KEY = BatchSizes.orTiny(8, 0);

  private final Vector keys;
  private final boolean nullsMatch;
  private final MemoryAccount memory;
  private final Map<DataType, Optional<ValueSet>> forRows = new HashMap<>();
  private final Map<DataType, Optional<ValueSet>> forPruning = new HashMap<>();
  private final Supplier<LongBounds> extent;
  private final Supplier<Optional<BloomFilter>> bloomFilter = Suppliers.memoize(this::hashKeys);

  RuntimeFilterKeys(Vector keys, boolean nullsMatch, MemoryAccount memory) {
    this.keys = keys;
    this.nullsMatch = nullsMatch;
    this.memory = memory;
    extent =
        Suppliers.memoize(
            () ->
                keys instanceof LongVector longs
                    ? LongBounds.of(longs, 0, longs.size())
                    : LongBounds.EMPTY);
  }

  @Override
  public ValueSet asValuesOf(DataType column) {
    return exactSet(column).orElseGet(() -> range(column));
  }

  @Override
  public ValueSet asKeysOf(DataType column) {
    return exactSet(column)
        .or(() -> forPruning.computeIfAbsent(column, type -> setOfAtMost(FEW_FOR_PRUNING, type)))
        .orElseGet(() -> range(column));
  }

  @Override
  public Optional<BloomFilter> asBloomFilter(DataType workingType, long rows) {
    return (long) ROWS_PER_KEY * keys.size() <= rows && BloomFilter.suits(keys, workingType)
        ? bloomFilter.get()
        : Optional.empty();
  }

  /** The join needs no filter, so it gets none if memory is short. */
  private Optional<BloomFilter> hashKeys() {
    long bytes = BloomFilter.bytesFor(keys.size());
    if (bytes > memory.room()) {
      return Optional.empty();
    }
    memory.reserveFor(HashJoin.KEYS).resizeAsFarAsFree(bytes);
    return Optional.of(new BloomFilter(keys));
  }

  /** The keys for a column of this type, if every scan gets just these. */
  Optional<ValueSet> exactSet(DataType column) {
    return forRows.computeIfAbsent(column, type -> setOfAtMost(FEW_KEYS, type));
  }

  private Optional<ValueSet> setOfAtMost(int limit, DataType column) {
    Optional<Vector> few =
        keys.size() <= limit || areClose(column) ? Optional.of(keys) : distinctKeys(limit);
    // About a bit for each number that they span, or a list of them.
    few.ifPresent(values -> memory.reserveFor(HashJoin.KEYS).resize(8L * values.size()));
    return few.map(values -> KeySet.of(values, column, nullsMatch));
  }

  private boolean areClose(DataType column) {
    long bits = Math.min(MOST_BITS, Math.max(FEW_BITS, BITS_PER_KEY * keys.size()));
    return (column.isExactNumber() || column.kind() == keys.type().kind())
        && extent.get().spansAtMost(bits);
  }

  private Optional<Vector> distinctKeys(int limit) {
    try (MemoryAccount part = memory.part()) {
      KeyTable distinct = new KeyTable(List.of(keys.type()), part.reserveFor(HashJoin.KEYS));
      BatchStream slices = BatchStream.slicing(new Batch(List.of(keys), keys.size()));
      for (Batch slice = slices.nextWithRows(); slice != null; slice = slices.nextWithRows()) {
        distinct.insert(slice);
        if (distinct.size() > limit) {
          return Optional.empty();
        }
      }
      return Optional.of(distinct.keys().column(0));
    }
  }

  private ValueSet range(DataType column) {
    LongBounds ends = extent.get();
    if (ends.isEmpty()) {
      return RangeSet.all(column);
    }
    Vector both = new LongVector(keys.type(), new long[] {ends.least(), ends.greatest()}, 2, null);
    Range range = Range.closed(requireNonNull(both.get(0)), requireNonNull(both.get(1)));
    return RangeSet.of(column, range).withNull(nullsMatch);
  }

  /** Whether the set for a column of this type shows that no two rows have the same key. */
  boolean areKnownUnique(DataType column) {
    int present = keys.nulls() == null ? keys.size() : RowNumbers.notNull(keys).length;
    boolean nullRepeats = nullsMatch && keys.size() - present > 1;
    return !nullRepeats
        && asValuesOf(column) instanceof KeySet distinct
        && distinct.size() == present;
  }
}
