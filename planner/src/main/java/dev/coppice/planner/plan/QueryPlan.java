package dev.coppice.planner.plan;

import static dev.coppice.planner.list.ShortLists.mapList;

import dev.coppice.planner.expression.Variable;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * A planned query. It holds no data, and can run any number of times, on any snapshot in which its
 * tables have the same definitions.
 *
 * @param columns the result's columns; a variable may stand in several
 * @param maxThreads what a PARALLEL hint asked for
 * @param notes for the last section of EXPLAIN
 */
public record QueryPlan(
    Plan root, List<ResultColumn> columns, OptionalInt maxThreads, List<String> notes) {
  /** For a plan that is built by hand, whose columns have the names of their variables. */
  public static QueryPlan of(Plan root, List<Variable> outputs) {
    List<ResultColumn> columns = mapList(outputs, each -> new ResultColumn(each.name(), each));
    return new QueryPlan(root, columns, OptionalInt.empty(), List.of());
  }

  public QueryPlan withNotes(List<String> more) {
    return new QueryPlan(
        root,
        columns,
        maxThreads,
        more.isEmpty() ? notes : Stream.concat(notes.stream(), more.stream()).toList());
  }

  public List<Origin> origins() {
    return mapList(columns, ResultColumn::origin);
  }

  /** A column of the result, under the name that users see. */
  public record ResultColumn(String name, Variable variable, Origin origin) {
    public ResultColumn(String name, Variable variable) {
      this(name, variable, Origin.UNKNOWN);
    }
  }
}
