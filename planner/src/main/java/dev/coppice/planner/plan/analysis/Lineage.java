package dev.coppice.planner.plan.analysis;

import static dev.coppice.planner.plan.Origin.Nullability.NOT_NULL;
import static dev.coppice.planner.plan.Origin.Nullability.NULLABLE;
import static dev.coppice.planner.plan.Origin.Nullability.UNKNOWN;

import dev.coppice.planner.expression.Call;
import dev.coppice.planner.expression.Case;
import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.InList;
import dev.coppice.planner.expression.IsNull;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Not;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.Generate;
import dev.coppice.planner.plan.GroupingSets;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.JoinKind;
import dev.coppice.planner.plan.Origin;
import dev.coppice.planner.plan.Origin.Nullability;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.QueryPlan.ResultColumn;
import dev.coppice.planner.plan.Recursion;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.Series;
import dev.coppice.planner.plan.SharedScan;
import dev.coppice.planner.plan.Union;
import dev.coppice.planner.plan.ValueRows;
import dev.coppice.planner.plan.Window;
import dev.coppice.planner.plan.With;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.Column;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the {@link Origin} of a result's columns, in one pass from the scans upward. It reads the
 * plan as it was bound, so that no rewrite changes what it says.
 */
public final class Lineage {
  private final Snapshot snapshot;

  /** As of the last step visited: an outer join changes what is known of its inputs' columns. */
  private final Map<Variable, Origin> origins = new HashMap<>();

  private final Map<Integer, List<Origin>> shared = new HashMap<>();

  private Lineage(Snapshot snapshot) {
    this.snapshot = snapshot;
  }

  /** The same columns, with their origins. */
  public static List<ResultColumn> trace(Plan root, List<ResultColumn> columns, Snapshot snapshot) {
    Lineage lineage = new Lineage(snapshot);
    lineage.visit(root);
    return columns.stream()
        .map(each -> new ResultColumn(each.name(), each.variable(), lineage.of(each.variable())))
        .toList();
  }

  private void visit(Plan step) {
    if (step instanceof With with) {
      visit(with.definition());
      shared.put(with.id(), with.columns().stream().map(this::of).toList());
      visit(with.body());
    } else if (step instanceof Recursion recursion) {
      // The step reads rows of unknown origin, so what comes of it holds for every round.
      visit(recursion.union());
    } else {
      for (Plan input : step.inputs()) {
        visit(input);
      }
      define(step);
    }
  }

  private void define(Plan step) {
    if (step instanceof Scan scan && !scan.source().readsView()) {
      List<Column> columns = snapshot.table(scan.table()).columns();
      scan.positions()
          .forEach(
              (output, position) -> {
                if (position != Scan.ROW_ID) {
                  origins.put(output, Origin.of(scan.table(), columns.get(position)));
                }
              });
    } else if (step instanceof Project project) {
      defineAs(project.outputs(), project.expressions());
    } else if (step instanceof Join join) {
      pad(join.left(), join.kind().padsLeft());
      pad(join.right(), join.kind().padsRight());
      if (join.mark() != null && join.kind() == JoinKind.MARK_EXISTS) {
        compute(join.mark(), NOT_NULL);
      }
    } else if (step instanceof Aggregate aggregate) {
      aggregate.calls().forEach(call -> call(call, !aggregate.keys().isEmpty()));
    } else if (step instanceof GroupingSets grouping) {
      groupingSets(grouping);
    } else if (step instanceof Window window) {
      window.calls().forEach(call -> call(call.call(), /* hasRows= */ false));
    } else if (step instanceof Union union) {
      defineAsMix(union.outputs(), union.columns());
    } else if (step instanceof ValueRows values) {
      defineAsMix(values.outputs(), values.rows());
    } else if (step instanceof SharedScan scan) {
      List<Origin> columns = shared.get(scan.id());
      for (int at = 0; columns != null && at < scan.outputs().size(); at++) {
        origins.put(scan.outputs().get(at), columns.get(scan.positions().get(at)));
      }
    } else if (step instanceof Series series) {
      compute(series.output(), NOT_NULL);
    } else if (step instanceof Generate generate) {
      compute(generate.output(), NOT_NULL);
    }
  }

  private void defineAs(List<Variable> outputs, List<? extends Expression> values) {
    for (int at = 0; at < outputs.size(); at++) {
      origins.put(outputs.get(at), of(values.get(at)));
    }
  }

  private void defineAsMix(
      List<Variable> outputs, List<? extends List<? extends Expression>> rows) {
    for (List<? extends Expression> row : rows) {
      for (int at = 0; at < outputs.size(); at++) {
        origins.merge(outputs.get(at), of(row.get(at)), Origin::or);
      }
    }
  }

  private void compute(Variable output, Nullability nullability) {
    origins.put(output, Origin.computed(nullability));
  }

  private void pad(Plan side, boolean isPadded) {
    if (isPadded) {
      side.outputs().forEach(column -> origins.put(column, of(column).orNull()));
    }
  }

  private void groupingSets(GroupingSets grouping) {
    grouping.calls().forEach(call -> call(call, !grouping.sets().contains(List.of())));
    defineAs(grouping.keyOutputs(), grouping.keys());
    Set<Variable> alwaysThere = grouping.keysInEverySet().keySet();
    for (Variable key : grouping.keyOutputs()) {
      if (!alwaysThere.contains(key)) {
        origins.put(key, of(key).orNull());
      }
    }
    compute(grouping.setNumber(), NOT_NULL);
  }

  private void call(AggregateCall call, boolean hasRows) {
    if (call.function().is(FunctionTrait.NEVER_NULL)) {
      compute(call.output(), NOT_NULL);
    } else if (call.function().is(FunctionTrait.KEEPS_NOT_NULL)) {
      compute(call.output(), hasRows && call.filter() == null ? anyOf(call.arguments()) : NULLABLE);
    } else {
      compute(call.output(), anyOf(call.arguments()).or(UNKNOWN));
    }
  }

  private Origin of(Expression value) {
    if (value instanceof Variable variable) {
      return origins.getOrDefault(variable, Origin.UNKNOWN);
    } else if (value instanceof Cast cast && cast.type().equals(cast.operand().type())) {
      return of(cast.operand());
    }
    return Origin.computed(nullabilityOf(value));
  }

  private Nullability nullabilityOf(Expression value) {
    if (value instanceof Literal literal) {
      return literal.value() == null ? NULLABLE : NOT_NULL;
    } else if (value instanceof IsNull
        || (value instanceof Comparison comparison
            && comparison.operator() == Comparison.Operator.NOT_DISTINCT)) {
      return NOT_NULL;
    } else if (value instanceof Case choice) {
      return nullabilityOf(choice);
    }
    boolean followsOperands =
        value instanceof Cast
            || value instanceof Comparison
            || value instanceof InList
            || value instanceof Logical
            || value instanceof Not
            || (value instanceof Call call && call.function().is(FunctionTrait.KEEPS_NOT_NULL));
    return anyOf(value.operands()).or(followsOperands ? NOT_NULL : UNKNOWN);
  }

  private Nullability nullabilityOf(Case choice) {
    Nullability all = of(choice.otherwise()).nullability();
    for (Case.When branch : choice.branches()) {
      // This is how COALESCE arrives.
      if (!branch.condition().equals(new Not(new IsNull(branch.result())))) {
        all = all.or(of(branch.result()).nullability());
      }
    }
    return all;
  }

  private Nullability anyOf(List<? extends Expression> values) {
    Nullability all = NOT_NULL;
    for (Expression value : values) {
      all = all.or(of(value).nullability());
    }
    return all;
  }
}
