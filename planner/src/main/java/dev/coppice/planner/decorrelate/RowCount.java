package dev.coppice.planner.decorrelate;

import dev.coppice.planner.expression.Expression;

/**
 * The number in a LIMIT, a FETCH or an OFFSET.
 *
 * @param withTies whether the rows that tie with the last are kept too
 */
public record RowCount(Expression value, boolean isPercent, boolean withTies) {}
