package dev.coppice.planner.optimize.aggregate;

import dev.coppice.planner.expression.Case;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.IsNull;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Not;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.planner.function.ResolvedFunction;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.planner.optimize.predicate.FoldConstants;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.ValueRows;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.planner.plan.build.Expressions;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.build.Variables;
import dev.coppice.planner.plan.join.JoinKind;
import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Aggregates each column of an UNPIVOT where it is, and unpivots the results. UNPIVOT is a join
 * with a row of constants for each entry. If the keys tell the entries apart, every group has the
 * rows of one entry, so any call can be made once for each entry over the rows before that join.
 */
public record AggregateBeforeUnpivot(Variables variables, FunctionLibrary functions) {
  private static final int MOST_CALLS = 1000;

  /** Each may double the size of the expressions that are taken through it. */
  private static final int MOST_PROJECTIONS = 4;

  public Plan apply(Plan step) {
    Plan plan = Plans.mapInputs(step, this::apply);
    if (!(plan instanceof Aggregate whole) || whole.keys().isEmpty()) {
      return plan;
    }
    List<Project> projections = new ArrayList<>();
    Plan below = whole.input();
    for (; below instanceof Project project; below = project.input()) {
      projections.add(project);
    }
    if (!(below instanceof Join join && join.kind() == JoinKind.INNER)) {
      return plan;
    }
    Plan entries = join.right() instanceof Filter filter ? filter.input() : join.right();
    return entries instanceof ValueRows values
            && (long) values.rows().size() * (whole.calls().size() + 1) <= MOST_CALLS
            && values.expressions().stream().allMatch(Literal.class::isInstance)
            && projections.size() <= MOST_PROJECTIONS
            && projections.stream().noneMatch(FailureAnalysis::failsByItself)
            && !FailureAnalysis.failsByItself(join)
            && !FailureAnalysis.canFail(join.right())
            && whole.calls().stream().allMatch(call -> call.order().isEmpty())
        ? new Rewrite(whole, projections, join).over(values).orElse(plan)
        : plan;
  }

  private final class Rewrite {
    private final Aggregate whole;
    private final List<Project> projections;
    private final Join join;
    private final FoldConstants folder = new FoldConstants(functions);
    private final Variable number = variables.create("ENTRY", DataType.INTEGER);

    /** What the early aggregate reads, by the expression that computes it. */
    private final Map<Expression, Variable> columns = new LinkedHashMap<>();

    private final AggregateCalls calls = new AggregateCalls(variables, functions);

    Rewrite(Aggregate whole, List<Project> projections, Join join) {
      this.whole = whole;
      this.projections = projections;
      this.join = join;
    }

    Optional<Plan> over(ValueRows values) {
      List<Variable> labels = new ArrayList<>();
      List<Variable> keys = new ArrayList<>();
      Map<Variable, Expression> results = new HashMap<>();
      for (Variable key : whole.keys()) {
        Expression value = valueOf(key);
        if (Collections.disjoint(value.variables(), values.outputs())) {
          keys.add(columnOf(value));
          results.put(key, columnOf(value));
        } else {
          labels.add(key);
        }
      }
      Set<List<Expression>> seen = new HashSet<>();
      List<List<Expression>> entries = new ArrayList<>();
      List<List<Variable>> resultsOfEntries = new ArrayList<>();
      for (List<Expression> row : values.rows()) {
        Map<Variable, Expression> entry = new HashMap<>();
        for (Variable column : values.outputs()) {
          entry.put(column, Expressions.as(row.get(entry.size()), column.type()));
        }
        List<Expression> label = labels.stream().map(key -> in(entry, valueOf(key))).toList();
        if (!label.stream().allMatch(Rewrite::isPlainConstant) || !seen.add(label)) {
          return Optional.empty();
        }
        entries.add(Plans.concat(label, List.of(numberOf(entries.size()))));
        resultsOfEntries.add(addCalls(entry));
      }
      if (entries.size() < 2) {
        return Optional.empty();
      }
      for (int at = 0; at < whole.calls().size(); at++) {
        results.put(whole.calls().get(at).output(), choice(resultsOfEntries, at + 1));
      }
      Plan rows =
          new Project(join.left(), List.copyOf(columns.values()), List.copyOf(columns.keySet()));
      Plan unpivoted =
          Plans.join(
              JoinKind.INNER,
              Aggregate.of(rows, Plans.distinct(keys), calls.list()),
              new ValueRows(Plans.concat(labels, List.of(number)), entries),
              new Comparison(
                  Comparison.Operator.GREATER, choice(resultsOfEntries, 0), Literal.bigint(0)),
              null);
      return Optional.of(Plans.project(unpivoted, whole.outputs(), results));
    }

    /** Such constants are equal in Java just when they are one group. */
    private static boolean isPlainConstant(Expression label) {
      return label instanceof Literal literal
          && (literal.value() instanceof String || literal.value() instanceof Long);
    }

    /** The count of an entry's rows, and then the result of each call for it. */
    private List<Variable> addCalls(Map<Variable, Expression> entry) {
      Expression picked = join.right() instanceof Filter filter ? filter.condition() : Literal.TRUE;
      Expression exists = in(entry, Logical.and(picked, Plans.conditionOf(join)));
      List<Variable> results = new ArrayList<>();
      results.add(add(StandardFunction.COUNT, DataType.BIGINT, List.of(), false, exists));
      for (AggregateCall call : whole.calls()) {
        Expression counts =
            call.filter() == null ? exists : in(entry, Logical.and(exists, valueOf(call.filter())));
        List<Expression> arguments =
            call.arguments().stream().map(each -> in(entry, valueOf(each))).toList();
        results.add(add(call.function(), call.output().type(), arguments, call.distinct(), counts));
      }
      return results;
    }

    /** Leaves out a filter that only removes the NULLs that the function skips anyway. */
    private Variable add(
        ResolvedFunction function,
        DataType type,
        List<Expression> arguments,
        boolean distinct,
        Expression condition) {
      if (function == StandardFunction.COUNT
          && arguments.isEmpty()
          && condition instanceof Not not
          && not.operand() instanceof IsNull test) {
        return add(function, type, List.of(test.operand()), false, Literal.TRUE);
      }
      boolean skipsNulls =
          function.is(FunctionTrait.ADDITIVE)
              || function == StandardFunction.MIN
              || function == StandardFunction.MAX;
      boolean isImplied =
          condition.equals(Literal.TRUE)
              || (skipsNulls
                  && arguments.size() == 1
                  && condition.equals(Not.isNull(arguments.get(0))));
      return calls.add(
          new AggregateCall(
              variables.create(function.sqlName(), type),
              function,
              arguments.stream().map(this::columnOf).toList(),
              distinct,
              isImplied ? null : columnOf(condition),
              List.of()));
    }

    /** A column of the aggregate's input, in terms of those of the join. */
    private Expression valueOf(Variable column) {
      Expression value = column;
      for (Project project : projections) {
        Map<Variable, Expression> typed = project.assignments();
        typed.replaceAll((output, computed) -> Expressions.as(computed, output.type()));
        value = Expressions.substitute(value, typed);
      }
      return value;
    }

    private Expression in(Map<Variable, Expression> entry, Expression value) {
      return folder.fold(Expressions.substitute(value, entry));
    }

    private Variable columnOf(Expression value) {
      return columns.computeIfAbsent(
          value,
          any -> value instanceof Variable plain ? plain : variables.create("VALUE", value.type()));
    }

    private Expression choice(List<List<Variable>> resultsOfEntries, int position) {
      List<Case.When> branches = new ArrayList<>();
      for (List<Variable> results : resultsOfEntries) {
        branches.add(
            new Case.When(
                Comparison.equal(number, numberOf(branches.size())), results.get(position)));
      }
      return new Case(branches, Literal.of(null), branches.get(0).result().type());
    }

    private static Literal numberOf(long entry) {
      return new Literal(entry, DataType.INTEGER);
    }
  }
}
