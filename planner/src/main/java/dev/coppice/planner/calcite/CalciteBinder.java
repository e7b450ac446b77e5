package dev.coppice.planner.calcite;

import dev.coppice.planner.calcite.build.QueryBuilder;
import dev.coppice.planner.calcite.dml.InsertBinder;
import dev.coppice.planner.calcite.dml.ModificationBinder;
import dev.coppice.planner.calcite.dml.StoredExpressions;
import dev.coppice.planner.calcite.node.SqlNodes;
import dev.coppice.planner.calcite.translate.QueryBinder;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.parse.grammar.ParsedQuery;
import dev.coppice.planner.plan.build.BoundRelation;
import dev.coppice.planner.resolve.NameResolver;
import dev.coppice.planner.statement.Modification;
import dev.coppice.planner.typing.BindContext;
import dev.coppice.storage.catalog.table.PartitionRef;
import dev.coppice.storage.catalog.table.Table;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Binds the parts of one statement with Calcite. No type of Calcite's goes in or comes out. */
public final class CalciteBinder {
  private final QueryBinder binder;

  public CalciteBinder(BindContext statement, NameResolver catalog) {
    binder = new QueryBinder(statement, catalog);
  }

  public BoundRelation query(ParsedQuery query) {
    return binder.bind(QueryBuilder.build(query, binder));
  }

  /** The typed expression, unless it reads a column or a query. */
  public Optional<Expression> constant(ParsedQuery expression) {
    return SqlNodes.constantOf(QueryBuilder.build(expression, binder));
  }

  /** The rows of an INSERT: every column of the table, in order, at its type. */
  public BoundRelation insert(Table table, List<String> columns, ParsedQuery rows) {
    return new InsertBinder(table, binder).bind(columns, rows);
  }

  /** The query behind an UPDATE, a DELETE or a MERGE, which {@link Modification} describes. */
  public BoundRelation modification(
      Modification statement, Table table, @Nullable PartitionRef partition) {
    return new ModificationBinder(statement, table, partition, binder).bind();
  }

  /** A new row: each given column is the parameter with its position, and the rest are defaults. */
  public BoundRelation newRow(Table table, List<Integer> given) {
    return new InsertBinder(table, binder).ofParameters(given);
  }

  /** One row with the defaults of the columns at these positions. */
  public BoundRelation defaults(Table table, List<Integer> columns) {
    return new InsertBinder(table, binder).ofDefaults(columns);
  }

  /** The condition of a CHECK, over variables whose ids are the positions of their columns. */
  public Expression check(Table table, String text) {
    return new StoredExpressions(table, binder).checkOf(text);
  }
}
