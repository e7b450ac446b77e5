package dev.coppice.storage.write;

import dev.coppice.storage.catalog.change.MakePartitions;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.partition.PartitionBound;
import dev.coppice.storage.partition.PartitionKeys;
import dev.coppice.storage.partition.Partitioner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The partitions that one write must make, numbered on from those that the table has. */
final class NewPartitions {
  private final Partitioner existing;
  private final List<PartitionBound> bounds = new ArrayList<>();

  /** By least key. */
  private final Map<List<@Nullable Object>, Integer> positions =
      new TreeMap<>(PartitionKeys::compare);

  /** Locates whole vectors among the new partitions, but may lack the latest of them. */
  private Partitioner known;

  private int[] knownPositions = {};
  private int rowsTakenSingly;

  NewPartitions(Partitioner existing) {
    this.existing = existing;
    this.known = Partitioner.of(existing.scheme(), List.of());
  }

  List<PartitionBound> bounds() {
    return bounds;
  }

  /** Gives a position to each row that has none, if a partition can be made for it. */
  void fillIn(int[] rowPositions, List<Vector> keys) {
    if (Arrays.stream(rowPositions).noneMatch(position -> position == Partitioner.NONE)) {
      return;
    }
    // Rebuilding only after as many slow rows as there are partitions keeps the total linear.
    if (rowsTakenSingly > bounds.size()) {
      knownPositions = positions.values().stream().mapToInt(Integer::intValue).toArray();
      int first = existing.bounds().size();
      known =
          Partitioner.of(
              existing.scheme(),
              Arrays.stream(knownPositions).mapToObj(at -> bounds.get(at - first)).toList());
      rowsTakenSingly = 0;
    }
    int[] found = known.locate(keys);
    for (int row = 0; row < rowPositions.length; row++) {
      if (rowPositions[row] == Partitioner.NONE && found[row] != Partitioner.NONE) {
        rowPositions[row] = knownPositions[found[row]];
      } else if (rowPositions[row] == Partitioner.NONE) {
        rowPositions[row] = positionOf(PartitionKeys.at(keys, row));
        rowsTakenSingly++;
      }
    }
  }

  /** For a key that no partition of the table takes. */
  int positionOf(List<@Nullable Object> key) {
    return existing.boundToMake(key).map(this::positionOf).orElse(Partitioner.NONE);
  }

  private int positionOf(PartitionBound bound) {
    return positions.computeIfAbsent(
        MakePartitions.keyOf(bound),
        unused -> {
          bounds.add(bound);
          return existing.bounds().size() + bounds.size() - 1;
        });
  }
}
