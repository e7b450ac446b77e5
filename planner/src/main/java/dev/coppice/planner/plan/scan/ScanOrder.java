package dev.coppice.planner.plan.scan;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;

/**
 * Says that only the first rows in some order are wanted of a scan. It reads the most promising
 * first, and the step above tells it which values are no longer of use.
 *
 * @param wanted the first key of that step's sort, or the result of its MIN or MAX
 * @param value what that step orders by: the column, or a function that keeps or reverses its order
 * @param descending whether the column's greatest values come first
 */
public record ScanOrder(Variable wanted, Variable column, Expression value, boolean descending) {}
