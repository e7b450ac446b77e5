package dev.coppice.storage.partition;

import dev.coppice.storage.set.Overlap;
import dev.coppice.storage.set.Range;
import dev.coppice.storage.vector.Vector;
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
 * for each key. A level is immutable and thread-safe.
 */
public abstract sealed class Level permits RangeLevel, ListLevel, HashLevel {
  public static final int MAX_PARTITIONS = (1 << 20) - 1;

  /** The position of a key that no partition takes. */
  public static final int NONE = -1;

  private final Scheme scheme;
  private final List<Bound> bounds;

  Level(Scheme scheme, List<Bound> bounds) {
    this.scheme = scheme;
    this.bounds = List.copyOf(bounds);
  }

  /** The bounds are of the scheme's method; those of a range ascend. */
  public static Level of(Scheme scheme, List<Bound> bounds) {
    return switch (scheme.method()) {
      case RANGE -> new RangeLevel(scheme, bounds);
      case LIST -> new ListLevel(scheme, bounds);
      case HASH -> new HashLevel(scheme, bounds);
    };
  }

  public final Scheme scheme() {
    return scheme;
  }

  public final List<Bound> bounds() {
    return bounds;
  }

  /** The partition that takes a key, or {@link #NONE}. */
  public abstract int find(List<? extends @Nullable Object> key);

  /** The same for many rows, given the key's columns. */
  public abstract int[] locate(List<Vector> keys);

  /** The bound of the partition to make for a key that none takes, if one can be made. */
  public Optional<Bound> boundToMake(List<@Nullable Object> key) {
    return Optional.empty();
  }

  /** The partitions that may hold a key whose columns all have allowed values. */
  public final BitSet admitting(List<Allowed> columns) {
    BitSet admitting = new BitSet();
    if (columns.stream().allMatch(Allowed::isUnrestricted)) {
      admitting.set(0, bounds.size());
    } else if (columns.stream().allMatch(each -> each.overlap(Range.ALL, true) != Overlap.NONE)) {
      collectAdmitting(columns, admitting);
    }
    return admitting;
  }

  /** Each column allows some value. */
  abstract void collectAdmitting(List<Allowed> columns, BitSet admitting);

  /** Whether a partition still takes every key that one of an earlier level took. */
  public abstract boolean covers(int position, Level earlier, int earlierPosition);

  /** The keys of a partition, in words that can follow "takes". */
  public abstract String describe(int position);
}
