package dev.coppice.planner;

import dev.coppice.planner.bind.SystemTables;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.plan.PlanOptions;
import dev.coppice.planner.statement.ParsedStatement;
import dev.coppice.planner.statement.PartitionDefinition;
import dev.coppice.planner.statement.Statement;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses and plans the statements of one database, and remembers its plans. Thread-safe. */
public final class Planner {
  public Planner(FunctionLibrary functions, SystemTables systemTables) {}

  /** Parses one statement. The text of a query that was seen lately is not parsed again. */
  public ParsedStatement parse(String sql) {
    throw new UnsupportedOperationException();
  }

  /**
   * Plans a query, or the rows of an INSERT: all the table's columns in order, cast to their types.
   *
   * @param options the session's; the statement's hints are laid over them
   * @param parameterTypes the types of the bound values, {@link DataType#NULL} for a null; or null
   *     when nothing is bound and the plan is only to be described
   */
  public PlannedQuery plan(
      Statement.RowSource source,
      Snapshot snapshot,
      PlanOptions options,
      @Nullable List<DataType> parameterTypes) {
    throw new UnsupportedOperationException();
  }

  /** A partition's bound as a value of the key's type, or null for MAXVALUE. */
  public @Nullable Object boundOf(PartitionDefinition partition, DataType keyType) {
    throw new UnsupportedOperationException();
  }
}
