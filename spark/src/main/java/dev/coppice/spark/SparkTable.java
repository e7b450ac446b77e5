package dev.coppice.spark;

import dev.coppice.spark.read.SparkScanBuilder;
import dev.coppice.spark.snapshot.QuerySnapshot;
import dev.coppice.spark.snapshot.Warehouse;
import dev.coppice.spark.type.SparkTypes;
import dev.coppice.spark.write.Overwrite;
import dev.coppice.spark.write.TableWriteBuilder;
import dev.coppice.spark.write.WriteRestrictions;
import dev.coppice.storage.Transaction;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.table.Table;
import java.util.EnumSet;
import java.util.Set;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.ColumnDefaultValue;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.catalog.TruncatableTable;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.LiteralValue;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/** A table as Spark analyzes it. Its rows are those of the snapshot in which a query is planned. */
class SparkTable implements SupportsRead, SupportsWrite, TruncatableTable {
  private final Warehouse warehouse;
  private final Table definition;

  SparkTable(Warehouse warehouse, Table definition) {
    this.warehouse = warehouse;
    this.definition = definition;
  }

  @Override
  public String name() {
    return definition.name();
  }

  @Override
  public Column[] columns() {
    Column[] columns = new Column[definition.columns().size()];
    for (int at = 0; at < columns.length; at++) {
      dev.coppice.storage.catalog.table.Column own = definition.columns().get(at);
      DataType type = SparkTypes.of(definition, at);
      columns[at] =
          Column.create(
              own.name(),
              type,
              own.nullable(),
              own.comment(),
              own.defaultValue() == null ? null : failingDefault(type),
              null);
    }
    return columns;
  }

  /**
   * Spark would put NULL in a column that a write leaves out. It cannot compute Coppice's default,
   * so it gets one that fails.
   */
  private static ColumnDefaultValue failingDefault(DataType type) {
    return new ColumnDefaultValue(
        "raise_error('give this column a value: Spark cannot compute its default')",
        new LiteralValue<>(null, type));
  }

  /** Spark takes each value of these columns for a partition, and so do the overwrites here. */
  @Override
  public Transform[] partitioning() {
    return definition.columnNames(Overwrite.keyOf(definition)).stream()
        .map(name -> Expressions.identity(SparkTypes.quoted(name)))
        .toArray(Transform[]::new);
  }

  @Override
  public Set<TableCapability> capabilities() {
    return EnumSet.of(
        TableCapability.BATCH_READ,
        TableCapability.BATCH_WRITE,
        TableCapability.TRUNCATE,
        TableCapability.OVERWRITE_BY_FILTER,
        TableCapability.OVERWRITE_DYNAMIC);
  }

  @Override
  public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
    QuerySnapshot snapshot = warehouse.snapshotOfQuery();
    StructType schema = new StructType();
    for (Column column : columns()) {
      schema = schema.add(column.name(), column.dataType(), column.nullable());
    }
    return new SparkScanBuilder(snapshot.current(definition), schema, snapshot);
  }

  @Override
  public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
    QuerySnapshot snapshot = warehouse.snapshotOfQuery();
    return new TableWriteBuilder(
        snapshot.current(definition), info.schema(), () -> snapshot.begin(definition));
  }

  @Override
  public boolean truncateTable() {
    try (Transaction transaction = warehouse.begin()) {
      Table table = QuerySnapshot.current(definition, transaction.snapshot());
      WriteRestrictions.requireUnreferenced(table, transaction.snapshot());
      transaction.apply(Change.truncate(table.name()));
      transaction.commit();
      return true;
    }
  }

  /** Spark finds its cached results by this. */
  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof SparkTable table
        && definition.id() == table.definition.id()
        && definition.definitionVersion() == table.definition.definitionVersion()
        && warehouse.directory().equals(table.warehouse.directory());
  }

  @Override
  public final int hashCode() {
    return Long.hashCode(definition.id());
  }
}
