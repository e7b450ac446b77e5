package dev.coppice.storage.partition;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sorts the partitions of several partitioners into groups, so that a key lies in the same group
 * under each of them. Where they have the same bounds, a group has one partition of each. Months
 * beside quarters make a group for each quarter, and bounds that never meet make a single group.
 */
public final class PartitionAlignment {
  private record Place(Partitioner partitioner, int position) {}

  private final IdentityHashMap<Partitioner, int[]> groups = new IdentityHashMap<>();

  /** The partitioners have one method, and keys whose values compare and hash alike. */
  public PartitionAlignment(List<Partitioner> partitioners) {
    partitioners.forEach(
        each -> groups.computeIfAbsent(each, unused -> new int[each.bounds().size()]));
    List<Place> places = new ArrayList<>();
    groups.forEach(
        (each, own) ->
            IntStream.range(0, own.length).forEach(at -> places.add(new Place(each, at))));
    switch (partitioners.get(0).scheme().method()) {
      case RANGE -> alignRanges(places);
      case LIST -> alignLists(places);
      case HASH -> alignBuckets(places);
    }
  }

  /** The number of a partition's group, which is not negative. */
  public int groupOf(Partitioner partitioner, int position) {
    return requireNonNull(groups.get(partitioner))[position];
  }

  private void assign(Place place, int group) {
    requireNonNull(groups.get(place.partitioner))[place.position] = group;
  }

  /** A group ends where no range that has begun goes on. */
  private void alignRanges(List<Place> places) {
    Function<Place, @Nullable List<Object>> lowOf =
        place -> ((RangePartitioner) place.partitioner).lowOf(place.position);
    places.sort(Comparator.comparing(lowOf, Comparator.nullsFirst(PartitionKeys::compare)));
    int group = 0;
    List<Object> end = null;
    for (Place place : places) {
      List<Object> low = lowOf.apply(place);
      List<Object> high = ((RangePartitioner) place.partitioner).highOf(place.position);
      group += low != null && end != null && PartitionKeys.compare(low, end) >= 0 ? 1 : 0;
      end = end == null || PartitionKeys.compare(high, end) > 0 ? high : end;
      assign(place, group);
    }
  }

  /** Unites the partitions that take the same listed key, and those that take all other keys. */
  private void alignLists(List<Place> places) {
    int[] parents = IntStream.range(0, places.size()).toArray();
    IntStream.range(0, parents.length).forEach(at -> assign(places.get(at), at));
    for (int at = 0; at < parents.length; at++) {
      Place place = places.get(at);
      var keys = ((ListPartitioner) place.partitioner).keysOf(place.position);
      for (Partitioner other : groups.keySet()) {
        IntStream takers =
            keys.isEmpty()
                ? IntStream.of(other.bounds().indexOf(PartitionBound.DEFAULT))
                : keys.stream().mapToInt(other::find);
        for (int taker : takers.filter(each -> each != Partitioner.NONE).toArray()) {
          parents[rootOf(groupOf(other, taker), parents)] = rootOf(at, parents);
        }
      }
    }
    IntStream.range(0, parents.length).forEach(at -> assign(places.get(at), rootOf(at, parents)));
  }

  private static int rootOf(int member, int[] parents) {
    int at = member;
    while (parents[at] != at) {
      parents[at] = parents[parents[at]];
      at = parents[at];
    }
    return at;
  }

  /** Under linear hashing, each further partition has keys of just one of the first few. */
  private void alignBuckets(List<Place> places) {
    int fewest = groups.values().stream().mapToInt(own -> own.length).min().orElseThrow();
    places.forEach(place -> assign(place, KeyHash.bucketOf(place.position, fewest)));
  }
}
