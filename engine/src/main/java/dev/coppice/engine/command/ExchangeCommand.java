package dev.coppice.engine.command;

import dev.coppice.planner.statement.Alteration;
import dev.coppice.storage.catalog.Change;
import dev.coppice.storage.catalog.Column;
import dev.coppice.storage.catalog.Index;
import dev.coppice.storage.catalog.Partition;
import dev.coppice.storage.catalog.Segment;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.Table;
import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.segment.RowSearch;
import dev.coppice.storage.table.KeyCheck;
import dev.coppice.storage.type.DataType;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * ALTER TABLE EXCHANGE PARTITION. Only the catalog changes, unless an index has to be built. Rows
 * are checked even WITHOUT VALIDATION, since pruning would miss one in the wrong partition.
 */
final class ExchangeCommand {
  private final Table partitioned;
  private final int position;
  private final Partition partition;
  private final Table plain;

  private ExchangeCommand(Table table, Alteration.ExchangePartition exchange, Snapshot snapshot) {
    partitioned = table;
    position = partitioned.positionOf(exchange.partition());
    partition = partitioned.partitions().get(position);
    plain = snapshot.table(exchange.otherTable());
  }

  static void run(Table table, Alteration.ExchangePartition statement, Context context) {
    ExchangeCommand exchange = new ExchangeCommand(table, statement, context.snapshot());
    // A dry run, which refuses a second table that is partitioned.
    exchange.change(List.of(), List.of()).applyTo(context.snapshot());
    exchange.checkColumns();
    if (statement.includingIndexes()) {
      exchange.checkIndexes(exchange.partitioned, exchange.plain);
      exchange.checkIndexes(exchange.plain, exchange.partitioned);
    }
    exchange.swap(context);
  }

  private void swap(Context context) {
    DataFiles files = context.transaction().files();
    checkNulls(plain.segments(), "table " + plain.name(), partitioned, files);
    checkNulls(partition.segments(), "partition " + partition.name(), plain, files);
    checkKeys(files);
    List<Segment> incoming = CreateIndexCommand.indexedFor(partitioned, plain.segments(), context);
    List<Segment> outgoing = CreateIndexCommand.indexedFor(plain, partition.segments(), context);
    context.transaction().apply(change(incoming, outgoing));
    Integrity.afterMove(partitioned, incoming, partition.segments(), context);
    Integrity.afterMove(plain, outgoing, plain.segments(), context);
  }

  private Change change(List<Segment> incoming, List<Segment> outgoing) {
    return Change.exchangePartition(
        partitioned.name(), partition.name(), plain.name(), incoming, outgoing);
  }

  private void checkColumns() {
    int count = partitioned.columns().size();
    if (plain.columns().size() != count) {
      throw refusal(
          ErrorCode.EXCHANGE_COLUMN_COUNT,
          "table %s has %s columns and table %s has %s; give both the same columns"
              .formatted(partitioned.name(), count, plain.name(), plain.columns().size()));
    }
    for (int column = 0; column < count; column++) {
      DataType wanted = partitioned.columns().get(column).type();
      DataType found = plain.columns().get(column).type();
      if (!wanted.equals(found)) {
        throw refusal(
            ErrorCode.EXCHANGE_COLUMN_TYPE,
            "%s is %s but %s is %s; the columns must agree in order and type"
                .formatted(nameOf(partitioned, column), wanted, nameOf(plain, column), found));
      }
    }
  }

  private void checkIndexes(Table having, Table other) {
    for (Index index : having.indexes()) {
      if (other.indexes().stream().noneMatch(match -> match.columns().equals(index.columns()))) {
        String columns = String.join(", ", other.columnNames(index.columns()));
        throw refusal(
            ErrorCode.EXCHANGE_INDEXES,
            "table %s has no index on (%s) to match index %s; create one, or leave out INCLUDING INDEXES to have it built"
                .formatted(other.name(), columns, index.name()));
      }
    }
  }

  private void checkNulls(List<Segment> moving, String source, Table target, DataFiles files) {
    for (int column = 0; column < target.columns().size(); column++) {
      Column declared = target.columns().get(column);
      if (!declared.nullable() && RowSearch.anyNull(moving, column, declared.type(), files)) {
        throw refusal(
            ErrorCode.NULL_NOT_ALLOWED,
            "%s holds a NULL for %s, which is NOT NULL".formatted(source, nameOf(target, column)));
      }
    }
  }

  private void checkKeys(DataFiles files) {
    Optional<String> stray = KeyCheck.findStrayKey(plain.segments(), partitioned, position, files);
    if (stray.isPresent()) {
      throw refusal(
          ErrorCode.EXCHANGE_ROWS,
          "%s holds the key %s, but the partition takes %s"
              .formatted(
                  partitioned.partitionColumns().stream()
                      .map(column -> nameOf(plain, column))
                      .collect(Collectors.joining(", ")),
                  stray.get(),
                  partitioned.map().describeKeys(position)));
    }
  }

  private static String nameOf(Table table, int column) {
    return table.name() + "." + table.columns().get(column).name();
  }

  private CoppiceException refusal(ErrorCode code, String reason) {
    return new CoppiceException(
        code,
        "cannot exchange partition %s with table %s: %s"
            .formatted(partition.name(), plain.name(), reason));
  }
}
