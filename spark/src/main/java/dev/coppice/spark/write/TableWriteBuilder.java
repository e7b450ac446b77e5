package dev.coppice.spark.write;

import dev.coppice.spark.type.SparkTypes;
import dev.coppice.storage.Transaction;
import dev.coppice.storage.catalog.table.Table;
import java.util.List;
import org.apache.spark.sql.connector.distributions.Distribution;
import org.apache.spark.sql.connector.distributions.Distributions;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.SortDirection;
import org.apache.spark.sql.connector.expressions.SortOrder;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.write.BatchWrite;
import org.apache.spark.sql.connector.write.RequiresDistributionAndOrdering;
import org.apache.spark.sql.connector.write.SupportsDynamicOverwrite;
import org.apache.spark.sql.connector.write.SupportsOverwriteV2;
import org.apache.spark.sql.connector.write.Write;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.types.StructType;

/** Takes what a write is to replace, and asks Spark for each partition's rows in few tasks. */
public final class TableWriteBuilder implements SupportsOverwriteV2, SupportsDynamicOverwrite {

  /** Where a write gets its transaction, and who commits that. */
  public interface Destination {
    Transaction begin();

    /** Is told that the write's changes are all in it. */
    default void finish(Transaction transaction) {
      transaction.commit();
    }
  }

  private final Table table;
  private final StructType rows;
  private final Destination destination;
  private Overwrite overwrite = new Overwrite.Nothing();

  /** The rows have the table's columns, with the types that Spark was told of. */
  public TableWriteBuilder(Table table, StructType rows, Destination destination) {
    this.table = table;
    this.rows = rows;
    this.destination = destination;
  }

  @Override
  public WriteBuilder overwrite(Predicate[] predicates) {
    overwrite = Overwrite.where(List.of(predicates), table);
    return this;
  }

  @Override
  public WriteBuilder overwriteDynamicPartitions() {
    overwrite = new Overwrite.ByKey(Overwrite.keyOf(table));
    return this;
  }

  @Override
  public Write build() {
    return new ArrangedWrite();
  }

  /** Otherwise every task would leave a small segment in every partition. */
  private final class ArrangedWrite implements RequiresDistributionAndOrdering {
    @Override
    public Distribution requiredDistribution() {
      return requiredOrdering().length == 0
          ? Distributions.unspecified()
          : Distributions.ordered(requiredOrdering());
    }

    @Override
    public boolean distributionStrictlyRequired() {
      return false;
    }

    /** The order of keys says nothing of their hashes. */
    @Override
    public SortOrder[] requiredOrdering() {
      return table.columnNames(Overwrite.orderedKeyOf(table)).stream()
          .map(name -> Expressions.sort(SparkTypes.column(name), SortDirection.ASCENDING))
          .toArray(SortOrder[]::new);
    }

    @Override
    public BatchWrite toBatch() {
      return new WriteCoordinator(table.name(), rows, overwrite, destination);
    }

    @Override
    public String description() {
      return "Coppice " + table.name();
    }
  }
}
