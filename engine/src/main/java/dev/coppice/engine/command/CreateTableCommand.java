package dev.coppice.engine.command;

import dev.coppice.planner.statement.Statement;
import dev.coppice.storage.catalog.Change;
import dev.coppice.storage.catalog.Partition;
import dev.coppice.storage.type.DataType;
import java.util.List;
import java.util.OptionalInt;

/** CREATE TABLE. */
final class CreateTableCommand {
  private CreateTableCommand() {}

  static void run(Statement.CreateTable create, Context context) {
    if (create.ifNotExists() && context.snapshot().findTable(create.table()).isPresent()) {
      return;
    }
    String keyName = create.partitionKey();
    if (keyName == null) {
      context.transaction().apply(Change.createTable(create.table(), create.columns()));
      return;
    }
    int key = ColumnNames.positionIn(create.table(), create.columns(), keyName);
    DataType keyType = create.columns().get(key).type();
    List<Partition> partitions =
        create.partitions().stream()
            .map(
                partition ->
                    Partition.empty(
                        partition.name(), context.planner().boundOf(partition, keyType)))
            .toList();
    context
        .transaction()
        .apply(
            Change.createTable(create.table(), create.columns(), OptionalInt.of(key), partitions));
  }
}
