package dev.coppice.engine.command.partition;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.PartitionHeader;
import dev.coppice.storage.catalog.table.PartitionRef;
import dev.coppice.storage.catalog.table.Partitioning;
import dev.coppice.storage.catalog.table.PositionRange;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.catalog.table.TableDefinition;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.partition.PartitionBound;
import dev.coppice.storage.partition.PartitionMethod;
import dev.coppice.storage.partition.PartitionScheme;
import dev.coppice.storage.partition.Partitioner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/**
 * A partition, or a subpartition, as maintenance sees it: one of a row of siblings under a scheme.
 * This lets each statement be written once for both levels.
 *
 * @param owner the position of the partition that it is a subpartition of, or {@link
 *     Partitioner#NONE}
 * @param position among its siblings
 */
record PartitionHandle(Table table, int owner, int position) {
  static PartitionHandle of(Table table, PartitionRef ref) {
    int leaf = table.requireLeavesOf(ref).from();
    int partition = table.map().parentOf(leaf);
    return ref.subpartition()
        ? new PartitionHandle(table, partition, leaf - table.map().leavesOf(partition).from())
        : new PartitionHandle(table, Partitioner.NONE, partition);
  }

  PartitionHandle sibling(int other) {
    return new PartitionHandle(table, owner, other);
  }

  PartitionHandle lastSibling() {
    return sibling(partitioner().bounds().size() - 1);
  }

  boolean isSubpartition() {
    return owner != Partitioner.NONE;
  }

  boolean hasSubpartitions() {
    return !isSubpartition() && table.map().isComposite();
  }

  Partitioner partitioner() {
    return isSubpartition() ? table.map().subpartitioner(owner) : table.map().partitioner();
  }

  PartitionScheme scheme() {
    return partitioner().scheme();
  }

  PartitionBound bound() {
    return partitioner().bounds().get(position);
  }

  String name() {
    return isSubpartition() ? leaves().get(0).name() : table.map().header(position).name();
  }

  PartitionHeader header() {
    return new PartitionHeader(name(), bound());
  }

  PositionRange span() {
    if (!isSubpartition()) {
      return table.map().leavesOf(position);
    }
    int leaf = table.map().leavesOf(owner).from() + position;
    return new PositionRange(leaf, leaf + 1);
  }

  List<Partition> leaves() {
    return span().of(table.partitions());
  }

  List<Segment> segments() {
    return table.segmentsOf(span());
  }

  /**
   * New leaves like its own, under another header.
   *
   * @param rows the segments of each, by its position within the partition
   */
  List<Partition> leavesUnder(PartitionHeader header, IntFunction<List<Segment>> rows) {
    List<Partition> next = new ArrayList<>();
    for (Partition old : leaves()) {
      Partition leaf =
          hasSubpartitions()
              ? Partition.empty(subpartitionName(old.name(), header.name()), old.bound(), header)
              : Partition.empty(header.name(), header.bound(), old.parent());
      next.add(leaf.filledWith(rows.apply(next.size())));
    }
    return next;
  }

  /** New leaves with the same rows. */
  List<Partition> leavesUnder(PartitionHeader header) {
    return leavesUnder(header, at -> leaves().get(at).segments());
  }

  /** New leaves with the same rows. Its subpartitions, if it has any, keep their names. */
  List<Partition> leavesRenamed(String name) {
    PartitionHeader header = new PartitionHeader(name, bound());
    return hasSubpartitions()
        ? leaves().stream()
            .map(old -> Partition.empty(old.name(), old.bound(), header).filledWith(old.segments()))
            .toList()
        : leavesUnder(header);
  }

  /** JAN_EAST of JAN becomes FEB_EAST of FEB, and so does EAST. */
  private String subpartitionName(String old, String partition) {
    if (partition.equals(name())) {
      return old;
    }
    return partition
        + "_"
        + (old.startsWith(name() + "_") ? old.substring(name().length() + 1) : old);
  }

  /** An empty table that routes rows to these bounds, by this level's key alone. */
  Table routing(List<PartitionBound> bounds) {
    return routing(scheme(), bounds);
  }

  Table routing(PartitionScheme scheme, List<PartitionBound> bounds) {
    return new Table(
        TableDefinition.of(table.id(), table.name(), table.columns())
            .withVersion(table.definitionVersion())
            .withPartitioning(
                new Partitioning(
                    PartitionScheme.of(scheme.method(), scheme.columns()), null, List.of()))
            .withIndexes(table.indexes())
            .withClustering(table.definition().clustering()),
        bounds.stream().map(bound -> Partition.empty(name(), bound)).toList());
  }

  void requireMethod(String verb, ErrorCode code, PartitionMethod... allowed) {
    if (!List.of(allowed).contains(scheme().method())) {
      throw refusal(
          code,
          verb,
          "it is divided by %s, and that statement is for %s"
              .formatted(
                  scheme().method(),
                  Arrays.stream(allowed)
                      .map(PartitionMethod::name)
                      .collect(Collectors.joining(" and "))));
    }
  }

  CoppiceException refusal(ErrorCode code, String verb, String reason) {
    return new CoppiceException(
        code, "cannot %s %s of table %s: %s".formatted(verb, this, table.name(), reason));
  }

  /** As messages put it. */
  @Override
  public String toString() {
    return (isSubpartition() ? "subpartition " : "partition ") + name();
  }
}
