package dev.coppice.planner.bind;

import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.tree.Nodes;
import dev.coppice.storage.catalog.Column;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.sql.SqlNode;

/** What the parts of one statement share while they are bound. */
record Binding(
    Nodes nodes,
    SnapshotCatalog catalog,
    Variables variables,
    Function<SqlNode, Relation> translator) {
  Relation translate(SqlNode query) {
    return translator.apply(query);
  }

  List<Variable> variablesFor(List<Column> columns) {
    return columns.stream().map(column -> variables.create(column.name(), column.type())).toList();
  }
}
