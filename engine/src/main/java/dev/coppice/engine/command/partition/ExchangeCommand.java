package dev.coppice.engine.command.partition;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.engine.command.dml.ConstraintEnforcer;
import dev.coppice.storage.catalog.change.ExchangePartition;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Index;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.work.YieldPoint;
import dev.coppice.storage.format.segment.RowSearch;
import dev.coppice.storage.partition.Partitioner;
import dev.coppice.storage.write.PartitionKeyCheck;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * EXCHANGE PARTITION and SUBPARTITION. Only the catalog changes, unless an index has to be built.
 * Rows are checked even WITHOUT VALIDATION, since pruning would miss one in the wrong partition.
 *
 * <p>A partition that has subpartitions swaps with a table that is partitioned as it is subdivided.
 */
record ExchangeCommand(PartitionHandle handle, Table own, Table other, CommandContext context) {
  void run(boolean includingIndexes) {
    checkPartitioning();
    checkColumns();
    if (includingIndexes) {
      checkIndexes(own, other);
      checkIndexes(other, own);
    }
    checkNulls(other.segments(), "table " + other.name(), own);
    checkNulls(handle.segments(), handle.toString(), other);
    checkKeys();
    swap();
  }

  private void swap() {
    List<Segment> arrived = new ArrayList<>();
    List<Segment> left = new ArrayList<>();
    for (int at = 0; at < other.partitions().size(); at++) {
      Partition leaf = handle.leaves().get(at);
      Partition otherLeaf = other.partitions().get(at);
      List<Segment> incoming = context.indexedFor(own, otherLeaf.segments());
      List<Segment> outgoing = context.indexedFor(other, leaf.segments());
      String otherName = other.isPartitioned() ? otherLeaf.name() : null;
      context.apply(
          ExchangePartition.of(
              own.name(), leaf.name(), other.name(), otherName, incoming, outgoing));
      arrived.addAll(incoming);
      left.addAll(outgoing);
    }
    new ConstraintEnforcer(context).afterMove(own, arrived, handle.segments());
    new ConstraintEnforcer(context).afterMove(other, left, other.segments());
  }

  private void checkPartitioning() {
    if (!handle.hasSubpartitions()) {
      if (other.isPartitioned()) {
        throw refusal(
            ErrorCode.EXCHANGE_TABLE_PARTITIONED, "that table is partitioned; use a plain table");
      }
      return;
    }
    Partitioner wanted = own.map().subpartitioner(handle.position());
    if (!other.isPartitioned()
        || other.map().isComposite()
        || !other.map().partitioner().scheme().equals(wanted.scheme())
        || !other.map().partitioner().bounds().equals(wanted.bounds())) {
      throw refusal(
          other.isPartitioned() ? ErrorCode.EXCHANGE_PARTITIONING : ErrorCode.EXCHANGE_COMPOSITE,
          "that table must be partitioned by %s (%s) with the bounds of the %s subpartitions; or exchange one SUBPARTITION"
              .formatted(
                  wanted.scheme().method(),
                  String.join(", ", own.columnNames(wanted.scheme().columns())),
                  wanted.bounds().size()));
    }
  }

  private void checkColumns() {
    int count = own.columns().size();
    if (other.columns().size() != count) {
      throw refusal(
          ErrorCode.EXCHANGE_COLUMN_COUNT,
          "table %s has %s columns and table %s has %s; give both the same columns"
              .formatted(own.name(), count, other.name(), other.columns().size()));
    }
    for (int column = 0; column < count; column++) {
      DataType wanted = own.columns().get(column).type();
      DataType found = other.columns().get(column).type();
      if (!wanted.equals(found)) {
        throw refusal(
            ErrorCode.EXCHANGE_COLUMN_TYPE,
            "%s is %s but %s is %s; the columns must agree in order and type"
                .formatted(nameOf(own, column), wanted, nameOf(other, column), found));
      }
    }
  }

  private void checkIndexes(Table having, Table lacking) {
    for (Index index : having.indexes()) {
      if (lacking.indexes().stream().noneMatch(match -> match.columns().equals(index.columns()))) {
        String columns = String.join(", ", lacking.columnNames(index.columns()));
        throw refusal(
            ErrorCode.EXCHANGE_INDEXES,
            "table %s has no index on (%s) to match index %s; create one, or leave out INCLUDING INDEXES to have it built"
                .formatted(lacking.name(), columns, index.name()));
      }
    }
  }

  private void checkNulls(List<Segment> moving, String source, Table target) {
    for (int column = 0; column < target.columns().size(); column++) {
      Column declared = target.columns().get(column);
      if (!declared.nullable()
          && RowSearch.anyNull(moving, column, declared.type(), context.dataFiles())) {
        throw refusal(
            ErrorCode.NULL_NOT_ALLOWED,
            "%s holds a NULL for %s, which is NOT NULL".formatted(source, nameOf(target, column)));
      }
    }
  }

  /** The other table's own partitions vouch for the subpartition key, if it has any. */
  private void checkKeys() {
    boolean upperOnly = handle.hasSubpartitions();
    Table routing = upperOnly ? handle.routing(handle.partitioner().bounds()) : own;
    int leaf = upperOnly ? handle.position() : handle.span().from();
    for (Segment segment : other.segments()) {
      YieldPoint.pass();
      Optional<String> stray =
          PartitionKeyCheck.findStrayKey(List.of(segment), routing, leaf, context.dataFiles());
      if (stray.isPresent()) {
        String key =
            routing.partitionColumns().stream()
                .map(column -> nameOf(other, column))
                .collect(Collectors.joining(", "));
        throw refusal(
            ErrorCode.EXCHANGE_ROWS,
            "%s holds the key %s, but the partition takes %s"
                .formatted(key, stray.get(), routing.map().describeKeys(leaf)));
      }
    }
  }

  private static String nameOf(Table table, int column) {
    return table.name() + "." + table.columns().get(column).name();
  }

  private CoppiceException refusal(ErrorCode code, String reason) {
    return new CoppiceException(
        code, "cannot exchange %s with table %s: %s".formatted(handle, other.name(), reason));
  }
}
