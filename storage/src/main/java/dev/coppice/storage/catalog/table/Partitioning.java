package dev.coppice.storage.catalog.table;

import dev.coppice.storage.partition.PartitionMethod;
import dev.coppice.storage.partition.PartitionScheme;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How a table's rows are divided among its partitions.
 *
 * @param subscheme how each partition is divided again, if the table is composite
 * @param template the subpartitions of a new partition that lists none of its own
 */
public record Partitioning(
    PartitionScheme scheme, @Nullable PartitionScheme subscheme, List<PartitionHeader> template) {
  public static Partitioning byRange(int column) {
    return new Partitioning(
        PartitionScheme.of(PartitionMethod.RANGE, List.of(column)), null, List.of());
  }

  public List<PartitionScheme> schemes() {
    return subscheme == null ? List.of(scheme) : List.of(scheme, subscheme);
  }

  /** The columns of the partition key and then of the subpartition key. One may be in both. */
  public List<Integer> columns() {
    return schemes().stream().flatMap(each -> each.columns().stream()).toList();
  }

  /** What holds the rows of a new partition: itself, or the subpartitions of the template. */
  public List<Partition> leavesOf(PartitionHeader partition) {
    return subscheme == null
        ? List.of(Partition.empty(partition.name(), partition.bound()))
        : template.stream()
            .map(
                line ->
                    Partition.empty(partition.name() + "_" + line.name(), line.bound(), partition))
            .toList();
  }

  public Partitioning withScheme(PartitionScheme next) {
    return new Partitioning(next, subscheme, template);
  }

  public Partitioning renumbered(IntUnaryOperator column) {
    return new Partitioning(
        scheme.renumbered(column),
        subscheme == null ? null : subscheme.renumbered(column),
        template);
  }
}
