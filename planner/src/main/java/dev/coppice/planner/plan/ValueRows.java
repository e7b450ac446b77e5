package dev.coppice.planner.plan;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import java.util.List;

/**
 * Rows of constants, whose types widen to those of the outputs. There may be no row or no column.
 */
public record ValueRows(List<Variable> outputs, List<List<Expression>> rows) implements Plan {}
