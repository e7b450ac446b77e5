package dev.coppice.planner.plan;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import java.util.List;

/**
 * Reads rows that the session supplies: a dictionary view, PLAN_TABLE or DBMS_XPLAN.DISPLAY.
 *
 * @param arguments constants, for a table function
 * @param outputs all of its columns
 */
public record SystemScan(String name, List<Expression> arguments, List<Variable> outputs)
    implements Plan {}
