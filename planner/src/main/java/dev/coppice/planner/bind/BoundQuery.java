package dev.coppice.planner.bind;

import static dev.coppice.planner.list.ShortLists.mapList;

import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.storage.catalog.table.PartitionRef;
import dev.coppice.storage.core.type.DataType;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A statement's plan before it is optimized.
 *
 * @param lookups every table name that it depends on
 */
public record BoundQuery(
    Plan root,
    List<QueryPlan.ResultColumn> columns,
    List<DataType> parameterTypes,
    Set<Lookup> lookups) {
  /** The keys of the tables and views that it names, also through views. */
  public Set<String> names() {
    return Set.copyOf(mapList(lookups, Lookup::table));
  }

  /** The variable of each column. */
  public List<Variable> results() {
    return mapList(columns, QueryPlan.ResultColumn::variable);
  }

  /** A name that was looked for among the user's tables, whether or not it was found there. */
  public record Lookup(String table, @Nullable PartitionRef partition) {}
}
