package dev.coppice.engine.expression;

import dev.coppice.planner.expression.Case;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Comparison.Operator;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Lenient;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Recheck;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import java.util.List;

/** Compiles a condition that only selects rows, so that FALSE and NULL need not be told apart. */
final class SelectorBuilder {
  private SelectorBuilder() {}

  static Selector selector(EvaluatorBuilder values, Expression condition) {
    if (condition instanceof Lenient lenient) {
      return new LenientSelector(
          selector(values, lenient.condition()), values.bindings().needsRechecks());
    } else if (condition instanceof Recheck recheck) {
      Selector strict = selector(values, recheck.condition());
      return (batch, rows) ->
          values.bindings().needsRechecks().get()
              ? strict.select(batch, rows)
              : Selections.all(batch, rows);
    }
    List<Variable> variables = List.copyOf(condition.variables());
    if (condition instanceof Logical logical) {
      if (values.suitsEntries(condition, variables)) {
        // As a value, AND would go on past an unknown guard.
        return Selections.whereTrue(
            values.truth(FailureAnalysis.canFail(condition) ? Case.truthOf(condition) : condition));
      }
      List<LazyOperand<Selector>> terms =
          values.lazily(logical.operands(), SelectorBuilder::selector);
      return logical.connective() == Logical.Connective.AND
          ? Selections.allOf(terms)
          : Selections.anyOf(terms);
    }
    if (condition instanceof Comparison comparison
        && !variables.isEmpty()
        && !variables.stream().allMatch(each -> each.type().isText() && !values.withinEntries())
        && comparison.operator() != Operator.NOT_DISTINCT
        && !EvaluatorBuilder.readsComputedText(comparison)) {
      return comparisonSelector(values, comparison);
    }
    return Selections.whereTrue(values.truth(condition));
  }

  private static Selector comparisonSelector(EvaluatorBuilder values, Comparison comparison) {
    Evaluator left = values.evaluator(comparison.left());
    Evaluator right = values.evaluator(comparison.right());
    Operator operator = comparison.operator();
    Selector general = Selections.whereTrue(Evaluators.comparison(left, operator, right));
    if (!RangeSelector.canCompare(left.type(), right.type())) {
      return general;
    }
    if (right instanceof ConstantEvaluator bound) {
      return new RangeSelector(left, operator, bound);
    }
    return left instanceof ConstantEvaluator bound
        ? new RangeSelector(right, operator.mirrored(), bound)
        : general;
  }
}
