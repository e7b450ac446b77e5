package dev.coppice.storage.catalog;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.RandomIds;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The stored rows of the {@link View} with the same name. They may be out of date at any time:
 * {@link Snapshot#viewFreshnessOf} says which of them are not.
 *
 * @param refreshed null until it is first built
 * @param viewPartitions by the id of the fact table's leaf
 */
public record MaterializedView(
    long id,
    String name,
    ViewLayout layout,
    RefreshPolicy policy,
    @Nullable Refreshed refreshed,
    Map<Long, ViewPartition> viewPartitions) {

  /** The last refresh. */
  public record Refreshed(LocalDateTime time, boolean complete) {}

  public MaterializedView {
    viewPartitions = ViewPartitionMap.of(viewPartitions);
  }

  /** One with a new id and no rows. */
  public static MaterializedView unbuilt(String name, ViewLayout layout, RefreshPolicy policy) {
    return new MaterializedView(RandomIds.next(), name, layout, policy, null, Map.of());
  }

  public Stream<Segment> segments() {
    return viewPartitions.values().stream()
        .flatMap(viewPartition -> viewPartition.segments().stream());
  }

  /** The view without the partitions of some leaves, and then with some more. */
  public MaterializedView withViewPartitions(
      @Nullable Refreshed last, Set<Long> removed, Map<Long, ViewPartition> added) {
    return new MaterializedView(
        id, name, layout, policy, last, ViewPartitionMap.of(viewPartitions).edited(removed, added));
  }

  public MaterializedView withPolicy(RefreshPolicy next) {
    return new MaterializedView(id, name, layout, next, refreshed, viewPartitions);
  }
}
