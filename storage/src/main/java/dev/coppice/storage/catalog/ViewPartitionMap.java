package dev.coppice.storage.catalog;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A view's partitions by the id of their leaf. It is immutable, and an edit copies only the buckets
 * that it touches, so that a commit costs little more for 100,000 of them than for one.
 */
final class ViewPartitionMap extends AbstractMap<Long, ViewPartition> {
  private static final int BUCKETS = 256;
  private static final ViewPartitionMap EMPTY =
      new ViewPartitionMap(Collections.nCopies(BUCKETS, Map.of()));

  private final List<Map<Long, ViewPartition>> buckets;
  private final int size;

  private ViewPartitionMap(List<Map<Long, ViewPartition>> buckets) {
    this.buckets = buckets;
    this.size = buckets.stream().mapToInt(Map::size).sum();
  }

  static ViewPartitionMap of(Map<Long, ViewPartition> partitions) {
    return partitions instanceof ViewPartitionMap map ? map : EMPTY.edited(Set.of(), partitions);
  }

  /** By other bits than a bucket's own table goes by. */
  private static int bucketOf(long id) {
    return (int) ((id * 0x9E3779B97F4A7C15L) >>> 56);
  }

  ViewPartitionMap edited(Set<Long> removed, Map<Long, ViewPartition> added) {
    Map<Integer, Map<Long, ViewPartition>> copies = new HashMap<>();
    LongFunction<Map<Long, ViewPartition>> copyFor =
        id -> copies.computeIfAbsent(bucketOf(id), at -> new HashMap<>(buckets.get(at)));
    removed.forEach(id -> copyFor.apply(id).remove(id));
    added.forEach((id, partition) -> copyFor.apply(id).put(id, partition));
    List<Map<Long, ViewPartition>> next = new ArrayList<>(buckets);
    copies.forEach(next::set);
    return new ViewPartitionMap(next);
  }

  /** At least the ids for which the two maps differ. */
  @SuppressWarnings("ReferenceEquality") // The maps share what is unchanged.
  Set<Long> idsDifferingFrom(ViewPartitionMap other) {
    Set<Long> ids = new HashSet<>();
    for (int at = 0; at < BUCKETS; at++) {
      Map<Long, ViewPartition> own = buckets.get(at);
      Map<Long, ViewPartition> theirs = other.buckets.get(at);
      if (own != theirs) {
        Stream.concat(own.keySet().stream(), theirs.keySet().stream())
            .filter(id -> own.get(id) != theirs.get(id))
            .forEach(ids::add);
      }
    }
    return ids;
  }

  @Override
  public @Nullable ViewPartition get(@Nullable Object key) {
    return key instanceof Long id ? buckets.get(bucketOf(id)).get(id) : null;
  }

  @Override
  public boolean containsKey(@Nullable Object key) {
    return get(key) != null;
  }

  @Override
  public Set<Map.Entry<Long, ViewPartition>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public Iterator<Map.Entry<Long, ViewPartition>> iterator() {
        return buckets.stream()
            .flatMap(bucket -> Collections.unmodifiableMap(bucket).entrySet().stream())
            .iterator();
      }

      @Override
      public int size() {
        return size;
      }
    };
  }
}
