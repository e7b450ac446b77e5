package dev.coppice.planner.plan;

import dev.coppice.planner.expression.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One aggregate function. {@code COUNT(*)} is COUNT with no argument; SINGLE_VALUE is the value of
 * a scalar subquery, and fails on a second row.
 *
 * @param filter a boolean column: only rows where it is true count
 */
public record AggregateCall(
    Variable output,
    String function,
    List<Variable> arguments,
    boolean distinct,
    @Nullable Variable filter) {}
