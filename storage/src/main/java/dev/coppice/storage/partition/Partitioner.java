package dev.coppice.storage.partition;

import dev.coppice.storage.core.set.Overlap;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.vector.Vector;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The partitions of a table, or the subpartitions of one partition, by position from 0.
 *
 * <p>Each method answers two questions, and the answers must agree: which partition takes a key,
 * for writing, and which partitions may hold a key from some sets, for pruning. Pruning may name a
 * partition too many, but never one too few. Both cost the logarithm of the number of partitions
 * for each key. A partitioner is immutable and thread-safe.
 */
public abstract sealed class Partitioner
    permits RangePartitioner, ListPartitioner, HashPartitioner {
  public static final int MAX_PARTITIONS = (1 << 20) - 1;

  /** The position of a key that no partition takes. */
  public static final int NONE = -1;

  private final PartitionScheme scheme;
  private final List<PartitionBound> bounds;

  Partitioner(PartitionScheme scheme, List<PartitionBound> bounds) {
    this.scheme = scheme;
    this.bounds = List.copyOf(bounds);
  }

  /** The bounds are of the scheme's method; those of a range ascend. */
  public static Partitioner of(PartitionScheme scheme, List<PartitionBound> bounds) {
    return switch (scheme.method()) {
      case RANGE -> new RangePartitioner(scheme, bounds);
      case LIST -> new ListPartitioner(scheme, bounds);
      case HASH -> new HashPartitioner(scheme, bounds);
    };
  }

  public final PartitionScheme scheme() {
    return scheme;
  }

  public final List<PartitionBound> bounds() {
    return bounds;
  }

  /** The partition that takes a key, or {@link #NONE}. */
  public abstract int find(List<? extends @Nullable Object> key);

  /** The same for many rows, given the key's columns. */
  public abstract int[] locate(List<Vector> keys);

  /** The bound of the partition to make for a key that none takes, if one can be made. */
  public Optional<PartitionBound> boundToMake(List<@Nullable Object> key) {
    return Optional.empty();
  }

  /** The partitions that may hold a key whose columns all have allowed values. */
  public final BitSet admitting(List<KeyDomain> columns) {
    BitSet admitting = new BitSet();
    if (columns.stream().allMatch(KeyDomain::isUnrestricted)) {
      admitting.set(0, bounds.size());
    } else if (columns.stream().allMatch(each -> each.overlap(Range.ALL, true) != Overlap.NONE)) {
      collectAdmitting(columns, admitting);
    }
    return admitting;
  }

  /** Each column allows some value. */
  abstract void collectAdmitting(List<KeyDomain> columns, BitSet admitting);

  /** Whether a partition still takes every key that one of an earlier partitioner took. */
  public abstract boolean covers(int position, Partitioner earlier, int earlierPosition);

  /** The keys of a partition, in words that can follow "takes". */
  public abstract String describe(int position);
}
