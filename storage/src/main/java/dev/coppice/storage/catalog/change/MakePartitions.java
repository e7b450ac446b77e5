package dev.coppice.storage.catalog.change;

import static java.util.Objects.requireNonNull;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.PartitionHeader;
import dev.coppice.storage.catalog.table.PartitionMap;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.set.BinarySearch;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.partition.PartitionBound;
import dev.coppice.storage.partition.PartitionKeys;
import dev.coppice.storage.partition.Partitioner;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes those of some interval slots or automatic list partitions that the table lacks.
 *
 * <p>Their ids follow from their bounds. So two transactions that make the same partition mean the
 * same ids in all their later changes: the second to commit makes nothing, its rows join those of
 * the first, and their checks of unique keys see each other.
 *
 * @param dataVersion that of the new leaves. It is random, so that a slot which is dropped and made
 *     again is never taken for the one that it was.
 */
public record MakePartitions(String table, List<PartitionBound> bounds, long dataVersion)
    implements Change {
  private static final int NAME_LENGTH = 24;

  /** The id of a made partition's leaf, by its position within the partition. */
  public static long idOf(Table table, PartitionBound bound, int leaf) {
    String key =
        keyOf(bound).stream()
            .map(value -> Values.toSql(plain(value)))
            .collect(Collectors.joining(","));
    return Hashing.komihash5_0().hashCharsToLong(table.id() + "," + leaf + "," + key) >>> 1;
  }

  /** The one key that such a partition lists, or its least. */
  public static List<@Nullable Object> keyOf(PartitionBound bound) {
    return bound instanceof PartitionBound.Slot slot
        ? Collections.<@Nullable Object>singletonList(slot.low())
        : ((PartitionBound.Among) bound).keys().get(0);
  }

  private static @Nullable Object plain(@Nullable Object value) {
    return value instanceof BigDecimal decimal ? decimal.stripTrailingZeros() : value;
  }

  @Override
  public Snapshot applyTo(Snapshot snapshot) {
    Table target = snapshot.table(table);
    PartitionMap map = target.map();
    List<Partition> next = new ArrayList<>(target.partitions());
    Set<String> named = new HashSet<>();
    for (PartitionBound bound : bounds) {
      if (map.partitioner().find(keyOf(bound)) == Partitioner.NONE) {
        int at = 0;
        for (Partition leaf : freshlyNamed(bound, map, named)) {
          long id = idOf(target, bound, at++);
          next.add(
              new Partition(
                  id, leaf.name(), leaf.bound(), leaf.parent(), dataVersion, List.of(), null));
        }
      }
    }
    if (map.partitioner().scheme().interval() != null) {
      int firstSlot =
          BinarySearch.first(
              next.size(), at -> next.get(at).header().bound() instanceof PartitionBound.Slot);
      next.subList(firstSlot, next.size())
          .sort(Comparator.comparing(leaf -> keyOf(leaf.header().bound()), PartitionKeys::compare));
    }
    return named.isEmpty() ? snapshot : snapshot.with(target.withPartitions(next));
  }

  /** Named after the key, as SYS_P20240301 or SYS_P_DE, with a number added if that is taken. */
  private static List<Partition> freshlyNamed(
      PartitionBound bound, PartitionMap map, Set<String> named) {
    String word =
        keyOf(bound).stream()
            .map(value -> value == null ? "NULL" : Values.toText(requireNonNull(plain(value))))
            .collect(Collectors.joining("_"))
            .replaceFirst("^-", "M")
            .replace('.', '_')
            .replaceAll("\\W", "")
            .toUpperCase(Locale.ROOT);
    String stem =
        (word.matches("\\d.*") ? "SYS_P" : "SYS_P_")
            + word.substring(0, Math.min(word.length(), NAME_LENGTH));
    // Starting from the count spares many keys that share a stem from trying each other's names.
    int number = map.size() + named.size();
    for (String name = stem; ; name = stem + "_" + ++number) {
      List<Partition> leaves = map.partitioning().leavesOf(new PartitionHeader(name, bound));
      List<String> names =
          Stream.concat(Stream.of(name), leaves.stream().map(Partition::name)).toList();
      if (names.stream().noneMatch(each -> map.has(each) || named.contains(each))) {
        named.addAll(names);
        return leaves;
      }
    }
  }

  @Override
  public void checkConflicts(Snapshot seen, Snapshot newest) {
    ConflictCheck conflicts = ConflictCheck.over(table, seen, newest);
    conflicts.requireSameColumns();
    Partitioner partitioner = conflicts.newest().map().partitioner();
    for (PartitionBound bound : bounds) {
      List<@Nullable Object> key = keyOf(bound);
      // Where a partition has the key by now, the change that writes to it finds out if it will do.
      if (partitioner.find(key) == Partitioner.NONE
          && !partitioner.boundToMake(key).equals(Optional.of(bound))) {
        throw ConflictCheck.lost("changed the intervals of table " + table);
      }
    }
  }
}
