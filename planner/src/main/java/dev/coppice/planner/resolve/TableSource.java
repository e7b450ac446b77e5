package dev.coppice.planner.resolve;

import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.build.BoundRelation;
import dev.coppice.planner.plan.build.Variables;
import dev.coppice.storage.catalog.table.Column;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Anything in FROM that needs no other rows: a table, a view, a WITH query, a series, VALUES.
 *
 * @param reader makes a plan node that returns the columns in the given variables
 */
public record TableSource(List<Column> columns, Function<List<Variable>, Plan> reader) {
  public TableSource withNames(List<String> names) {
    return new TableSource(
        IntStream.range(0, columns.size())
            .mapToObj(at -> new Column(names.get(at), columns.get(at).type(), true))
            .toList(),
        reader);
  }

  /** A new plan node each time, with new variables. */
  public BoundRelation read(Variables variables) {
    List<Variable> outputs = variables.forColumns(columns);
    return new BoundRelation(reader.apply(outputs), outputs);
  }
}
