package dev.coppice.planner.view.rewrite;

import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.build.Renaming;
import dev.coppice.planner.plan.build.Variables;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.Column;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the rewrites of one statement share. */
public record RewriteContext(Snapshot snapshot, FunctionLibrary functions, Variables variables) {
  List<Variable> variablesFor(List<Column> columns) {
    return columns.stream().map(column -> variables.create(column.name(), column.type())).toList();
  }

  /** Gives each variable that it meets a new one. */
  public Renaming newCopy() {
    Map<Variable, Variable> copies = new HashMap<>();
    return new Renaming(
        column -> copies.computeIfAbsent(column, old -> variables.create(old.name(), old.type())));
  }
}
