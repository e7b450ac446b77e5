package dev.coppice.planner.calcite.dml;

import dev.coppice.planner.bind.scope.BoundRelation;
import dev.coppice.planner.bind.scope.SnapshotCatalog;
import dev.coppice.planner.calcite.node.SqlNodes;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.build.Variables;
import dev.coppice.storage.catalog.table.Column;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.sql.SqlNode;

/** What the parts of one statement share while they are bound. */
public record DmlContext(
    SqlNodes nodes,
    SnapshotCatalog catalog,
    Variables variables,
    Function<SqlNode, BoundRelation> translator) {
  BoundRelation translate(SqlNode query) {
    return translator.apply(query);
  }

  public List<Variable> variablesFor(List<Column> columns) {
    return columns.stream().map(column -> variables.create(column.name(), column.type())).toList();
  }
}
