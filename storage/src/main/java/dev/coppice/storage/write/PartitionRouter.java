package dev.coppice.storage.write;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.catalog.change.MakePartitions;
import dev.coppice.storage.catalog.table.PartitionHeader;
import dev.coppice.storage.catalog.table.PartitionMap;
import dev.coppice.storage.catalog.table.PartitionRef;
import dev.coppice.storage.catalog.table.PositionRange;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.FloatingVectors;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.partition.PartitionBound;
import dev.coppice.storage.partition.PartitionScheme;
import dev.coppice.storage.partition.Partitioner;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the leaf of each row of a table. The leaves of the partitions that the rows call for, and
 * that the table lacks, are numbered on from the last that it has.
 */
public final class PartitionRouter {
  private final Table table;
  private final PartitionMap map;
  private final NewPartitions made;
  private final @Nullable Partitioner template;

  /** The partition that the statement names, if it does, and the leaves that rows may go to. */
  private final @Nullable PartitionRef only;

  private final PositionRange allowed;

  public PartitionRouter(Table table, @Nullable PartitionRef only) {
    this.table = table;
    this.map = table.map();
    this.made = new NewPartitions(map.partitioner());
    PartitionScheme subscheme = map.partitioning().subscheme();
    this.template =
        subscheme == null || !map.partitioner().scheme().grows()
            ? null
            : Partitioner.of(
                subscheme,
                map.partitioning().template().stream().map(PartitionHeader::bound).toList());
    this.only = only;
    this.allowed = only == null ? new PositionRange(0, Integer.MAX_VALUE) : leavesOf(only);
  }

  private PositionRange leavesOf(PartitionRef ref) {
    PositionRange existing = table.leavesOf(ref);
    if (existing.size() > 0) {
      return existing;
    }
    int width = map.partitioner().scheme().columns().size();
    int first = firstLeafOf(made.positionOf(ref.key().subList(0, width)));
    if (!ref.subpartition()) {
      return new PositionRange(first, first + leavesPerNewPartition());
    }
    int within = requireNonNull(template).find(ref.key().subList(width, ref.key().size()));
    return within == Partitioner.NONE
        ? existing
        : new PositionRange(first + within, first + within + 1);
  }

  /** Each row's leaf. It throws for a row that has none, or not the one that was named. */
  public int[] route(Batch batch) {
    if (!table.isPartitioned()) {
      return new int[batch.size()];
    }
    int[] leaves = leavesOf(batch::column, true);
    for (int row = 0; row < leaves.length; row++) {
      if (!allowed.contains(leaves[row])) {
        throw new MisplacedRow(table, batch::column, row).refusal(only);
      }
    }
    return leaves;
  }

  /**
   * Each row's leaf or {@link Partitioner#NONE}, given the key's columns by their place in the
   * table.
   */
  int[] leavesOf(IntFunction<Vector> columns, boolean mayMake) {
    List<Vector> keys = keysOf(map.partitioner(), columns);
    int[] positions = map.partitioner().locate(keys);
    if (mayMake && map.partitioner().scheme().grows()) {
      made.fillIn(positions, keys);
      ProductLimit.PARTITIONS.check(leafCount());
    }
    if (map.isComposite()) {
      descend(positions, columns);
    }
    return positions;
  }

  /** Turns partitions into leaves, taking together the rows whose partitions are divided alike. */
  private void descend(int[] positions, IntFunction<Vector> columns) {
    Map<Partitioner, IntStream.Builder> groups = new HashMap<>();
    for (int row = 0; row < positions.length; row++) {
      int position = positions[row];
      if (position != Partitioner.NONE) {
        Partitioner partitioner =
            position < map.size() ? map.subpartitioner(position) : requireNonNull(template);
        groups.computeIfAbsent(partitioner, unused -> IntStream.builder()).add(row);
      }
    }
    groups.forEach(
        (partitioner, group) -> {
          int[] rows = group.build().toArray();
          int[] within =
              partitioner.locate(
                  keysOf(partitioner, at -> columns.apply(at).take(rows, rows.length)));
          for (int at = 0; at < rows.length; at++) {
            positions[rows[at]] =
                within[at] == Partitioner.NONE
                    ? Partitioner.NONE
                    : firstLeafOf(positions[rows[at]]) + within[at];
          }
        });
  }

  private static List<Vector> keysOf(Partitioner partitioner, IntFunction<Vector> columns) {
    return partitioner.scheme().columns().stream()
        .map(columns::apply)
        .map(FloatingVectors::atCommonScale)
        .toList();
  }

  private int leavesPerNewPartition() {
    return template == null ? 1 : template.bounds().size();
  }

  private int firstLeafOf(int position) {
    return position < map.size()
        ? map.leavesOf(position).from()
        : table.partitions().size() + (position - map.size()) * leavesPerNewPartition();
  }

  /** How many leaves there are so far, the new ones included. */
  int leafCount() {
    return firstLeafOf(map.size() + made.bounds().size());
  }

  long idOf(int leaf) {
    int beyond = leaf - table.partitions().size();
    return beyond < 0
        ? table.partitions().get(leaf).id()
        : MakePartitions.idOf(
            table,
            made.bounds().get(beyond / leavesPerNewPartition()),
            beyond % leavesPerNewPartition());
  }

  /** The partitions that must be made for the rows so far. */
  List<PartitionBound> newBounds() {
    return List.copyOf(made.bounds());
  }
}
