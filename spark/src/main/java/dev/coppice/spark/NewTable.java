package dev.coppice.spark;

import dev.coppice.spark.snapshot.Warehouse;
import dev.coppice.spark.type.SparkTypes;
import dev.coppice.spark.write.TableWriteBuilder;
import dev.coppice.storage.Transaction;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.connector.catalog.StagedTable;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.TableInfo;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.WriteBuilder;

/** A table that exists only in its transaction, until Spark has filled it. */
final class NewTable extends SparkTable implements StagedTable, TableWriteBuilder.Destination {
  private final Table definition;
  private final Transaction transaction;

  private NewTable(Warehouse warehouse, Table definition, Transaction transaction) {
    super(warehouse, definition);
    this.definition = definition;
    this.transaction = transaction;
  }

  static NewTable create(String name, TableInfo info, Warehouse warehouse) {
    if (info.partitions().length > 0 || info.constraints().length > 0) {
      throw CoppiceCatalog.needsJdbc("give table %s partitions or constraints".formatted(name));
    } else if (info.properties().containsKey(TableCatalog.PROP_LOCATION)) {
      throw new CoppiceException(
          ErrorCode.UNSUPPORTED,
          "table %s cannot have a LOCATION, as its rows lie in the database; use CREATE TABLE AS to copy files in"
              .formatted(name));
    }
    List<Column> columns = new ArrayList<>();
    for (var column : info.columns()) {
      String own = CoppiceCatalog.folded(column.name());
      columns.add(
          new Column(own, SparkTypes.toCoppice(column.dataType(), own), column.nullable())
              .withComment(column.comment()));
    }
    Transaction transaction = warehouse.begin();
    try {
      transaction.apply(Change.createTable(name, columns));
      return new NewTable(warehouse, transaction.snapshot().table(name), transaction);
    } catch (RuntimeException e) {
      transaction.close();
      throw e;
    }
  }

  @Override
  public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
    return new TableWriteBuilder(definition, info.schema(), this);
  }

  /** Both of its interfaces have a default for this. */
  @Override
  public CustomTaskMetric[] reportDriverMetrics() {
    return new CustomTaskMetric[0];
  }

  @Override
  public Transaction begin() {
    return transaction;
  }

  /** Spark commits the table next. */
  @Override
  public void finish(Transaction filled) {}

  @Override
  public void commitStagedChanges() {
    transaction.commit();
  }

  @Override
  public void abortStagedChanges() {
    transaction.close();
  }
}
