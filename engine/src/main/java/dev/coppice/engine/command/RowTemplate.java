package dev.coppice.engine.command;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.expression.Evaluator;
import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.expression.Layout;
import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Parameter;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.plan.Union;
import dev.coppice.planner.plan.ValueRows;
import dev.coppice.storage.catalog.Table;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.vector.Batch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The rows of an {@code INSERT ... VALUES}, compiled with its parameters as input columns, so that
 * many sets of binds are evaluated at once.
 */
final class RowTemplate {
  private final List<DataType> parameterTypes;

  /** For each row of the statement, what computes each column of the table. */
  private final List<List<Evaluator>> rows;

  private RowTemplate(List<DataType> parameterTypes, List<List<Evaluator>> rows) {
    this.parameterTypes = parameterTypes;
    this.rows = rows;
  }

  /** Empty if the plan is more than rows of expressions. */
  static Optional<RowTemplate> compile(QueryPlan plan, List<DataType> parameterTypes, Table table) {
    if (!plan.root()
        .flatten()
        .allMatch(
            step ->
                step instanceof ValueRows || step instanceof Project || step instanceof Union)) {
      return Optional.empty();
    }
    List<Variable> inputs =
        IntStream.range(0, parameterTypes.size())
            .mapToObj(index -> new Variable(index, "?", parameterTypes.get(index)))
            .toList();
    Layout layout = new Layout(inputs, parameterTypes);
    ExpressionCompiler compiler = new ExpressionCompiler(Context.bindingsOf(List.of()));
    List<List<Evaluator>> rows = new ArrayList<>();
    for (Map<Variable, Expression> row : rowsOf(plan.root())) {
      List<Evaluator> columns = new ArrayList<>();
      for (int column = 0; column < table.columns().size(); column++) {
        Expression value =
            inline(plan.columns().get(column).variable(), row)
                .rewrite(
                    node ->
                        node instanceof Parameter parameter ? inputs.get(parameter.index()) : node);
        columns.add(compiler.compile(value, layout, table.columns().get(column).type()));
      }
      rows.add(columns);
    }
    return Optional.of(new RowTemplate(parameterTypes, rows));
  }

  /** Each row of a step, as the expression of each of its outputs. */
  private static List<Map<Variable, Expression>> rowsOf(Plan step) {
    if (step instanceof ValueRows values) {
      return values.rows().stream().map(row -> define(step, row, Map.of())).toList();
    }
    List<Map<Variable, Expression>> rows = new ArrayList<>();
    for (int input = 0; input < step.inputs().size(); input++) {
      List<? extends Expression> expressions =
          step instanceof Union union ? union.columns().get(input) : ((Project) step).expressions();
      rowsOf(step.inputs().get(input)).forEach(below -> rows.add(define(step, expressions, below)));
    }
    return rows;
  }

  private static Map<Variable, Expression> define(
      Plan step, List<? extends Expression> expressions, Map<Variable, Expression> below) {
    Map<Variable, Expression> row = new HashMap<>();
    for (int column = 0; column < expressions.size(); column++) {
      Variable output = step.outputs().get(column);
      Expression value = inline(expressions.get(column), below);
      row.put(
          output,
          value.type().equals(output.type()) ? value : new Cast(value, output.type(), null));
    }
    return row;
  }

  private static Expression inline(Expression expression, Map<Variable, Expression> definitions) {
    return expression.rewrite(
        node ->
            node instanceof Variable variable ? requireNonNull(definitions.get(variable)) : node);
  }

  int rowCount() {
    return rows.size();
  }

  /** For each row of the statement, a batch with one row for each set of binds. */
  List<Batch> evaluate(List<List<Literal>> binds) {
    Batch inputs = Batch.ofRows(parameterTypes, binds.stream().map(Context::valuesOf).toList());
    return rows.stream()
        .map(
            row ->
                new Batch(
                    row.stream().map(column -> column.evaluate(inputs)).toList(), inputs.size()))
        .toList();
  }
}
