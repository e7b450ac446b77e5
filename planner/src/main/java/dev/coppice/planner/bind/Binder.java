package dev.coppice.planner.bind;

import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.parse.ParsedQuery;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.statement.Statement;
import dev.coppice.planner.tree.Nodes;
import dev.coppice.planner.tree.Positions;
import dev.coppice.planner.tree.QueryNodes;
import dev.coppice.planner.typing.Parameters;
import dev.coppice.planner.typing.Typing;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.Table;
import dev.coppice.storage.type.DataType;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.jspecify.annotations.Nullable;

/** Makes the plain plan of one statement. */
public final class Binder {
  private final ParsedQuery query;
  private final Nodes nodes;
  private final SnapshotCatalog catalog;
  private final Variables variables = new Variables();

  /** The types are those of the bound values, or null to infer them. */
  public Binder(
      ParsedQuery query,
      Snapshot snapshot,
      FunctionLibrary functions,
      SystemTables systemTables,
      @Nullable List<DataType> parameterTypes) {
    this.query = query;
    Typing typing = new Typing(functions, new Parameters(query.parameterCount(), parameterTypes));
    nodes = new Nodes(typing);
    catalog = new SnapshotCatalog(snapshot, systemTables, typing);
  }

  public BoundQuery bind(Statement.RowSource source) {
    Relation rows =
        source instanceof Statement.Insert insert
            ? insertedRows(insert)
            : translate(query.toNode(nodes, catalog));
    List<QueryPlan.ResultColumn> columns =
        IntStream.range(0, rows.fields().size())
            .mapToObj(at -> new QueryPlan.ResultColumn(rows.names().get(at), rows.fields().get(at)))
            .toList();
    return new BoundQuery(
        rows.plan(), columns, nodes.typing().parameters().types(), catalog.lookups());
  }

  private Relation insertedRows(Statement.Insert insert) {
    Table table = catalog.userTable(insert.table(), insert.partition());
    Insertion insertion = new Insertion(table, insert.columns(), nodes, variables);
    Optional<List<SqlNodeList>> rows = query.toRows(nodes, catalog);
    if (rows.isEmpty()) {
      Relation source = translate(query.toNode(nodes, catalog));
      return Positions.at(query.position(), () -> insertion.ofQuery(source));
    }
    return QueryNodes.constantRows(rows.get()).isPresent()
        ? insertion.ofConstants(rows.get())
        : insertion.ofQuery(translate(QueryNodes.values(insertion.assigned(rows.get()), nodes)));
  }

  private Relation translate(SqlNode tree) {
    Validator validator = Validator.over(nodes);
    SqlNode validated = validator.check(tree);
    RelNode algebra = Algebra.of(validated, validator, nodes);
    Relation relation = new PlanTranslator(nodes, variables).translate(algebra);
    return new Relation(relation.plan(), relation.fields(), validator.columnNames(validated));
  }
}
