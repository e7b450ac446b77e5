package dev.coppice.engine.command.dml;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.expression.Evaluator;
import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Parameter;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Generate;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.plan.Union;
import dev.coppice.planner.plan.ValueRows;
import dev.coppice.storage.catalog.Sequence;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * The rows of an {@code INSERT ... VALUES}, compiled with its parameters as input columns, so that
 * many sets of binds are evaluated at once.
 */
final class RowTemplate {

  private final CommandContext context;

  /** The columns of the input: the parameters, and then one for each generated value. */
  private final List<Variable> inputs = new ArrayList<>();

  private final List<Generate> generators = new ArrayList<>();

  /** For each row of the statement, what computes each column. */
  private final List<List<Evaluator>> rows = new ArrayList<>();

  private RowTemplate(QueryPlan plan, List<DataType> parameterTypes, CommandContext context) {

    this.context = context;
    parameterTypes.forEach(this::newInput);
    List<Map<Variable, Expression>> definitions = rowsOf(plan.root());
    BatchLayout layout = new BatchLayout(inputs, inputs.stream().map(Variable::type).toList());
    ExpressionCompiler compiler = new ExpressionCompiler(context.bindings());
    for (Map<Variable, Expression> row : definitions) {
      List<Evaluator> columns = new ArrayList<>();
      for (QueryPlan.ResultColumn column : plan.columns()) {
        Expression value =
            inline(column.variable(), row)
                .rewrite(node -> node instanceof Parameter bind ? inputs.get(bind.index()) : node);
        columns.add(compiler.compile(value, layout, column.variable().type()));
      }
      rows.add(columns);
    }
  }

  /** Empty if the plan is more than rows of expressions. */
  static Optional<RowTemplate> compile(
      QueryPlan plan, List<DataType> parameterTypes, CommandContext context) {
    return plan.root().flatten().allMatch(RowTemplate::isPlain)
        ? Optional.of(new RowTemplate(plan, parameterTypes, context))
        : Optional.empty();
  }

  private static boolean isPlain(Plan step) {
    return step instanceof ValueRows
        || step instanceof Project
        || step instanceof Union
        || (step instanceof Generate generate && generate.source() != Generate.Source.ROWNUM);
  }

  private Variable newInput(DataType type) {
    inputs.add(new Variable(inputs.size(), "?", type));
    return inputs.get(inputs.size() - 1);
  }

  /** Each row of a step, as the expression of each of its outputs. */
  private List<Map<Variable, Expression>> rowsOf(Plan step) {
    if (step instanceof ValueRows values) {
      return values.rows().stream().map(row -> define(step, row, Map.of())).toList();
    } else if (step instanceof Generate generate) {
      List<Map<Variable, Expression>> below = rowsOf(generate.input());
      for (Map<Variable, Expression> row : below) {
        generators.add(generate);
        row.put(generate.output(), newInput(generate.output().type()));
      }
      return below;
    }
    List<Map<Variable, Expression>> defined = new ArrayList<>();
    for (int input = 0; input < step.inputs().size(); input++) {
      List<? extends Expression> expressions =
          step instanceof Union union ? union.columns().get(input) : ((Project) step).expressions();
      rowsOf(step.inputs().get(input))
          .forEach(below -> defined.add(define(step, expressions, below)));
    }
    return defined;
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

  /** Takes a column for each parameter, and gives a batch for each row of the statement. */
  List<Batch> evaluate(Batch binds) {
    Batch input =
        binds.plus(generators.stream().map(step -> generate(step, binds.size())).toList());
    return rows.stream()
        .map(row -> row.stream().map(column -> column.evaluate(input)).toList())
        .map(columns -> new Batch(columns, input.size()))
        .toList();
  }

  private Vector generate(Generate step, int count) {
    if (step.source() == Generate.Source.RANDOM) {
      return new DoubleVector(new SplittableRandom().doubles(count).toArray(), count, null);
    }
    Sequence sequence = context.snapshot().sequence(requireNonNull(step.sequence()));
    return new LongVector(
        DataType.BIGINT, context.transaction().nextValues(sequence, count), count, null);
  }
}
