/**
 * Adds the plan nodes that the subqueries, aggregates and windows of a clause need. Start with
 * {@link dev.coppice.planner.clause.ClausePlanner}.
 */
@NullMarked
package dev.coppice.planner.clause;

import org.jspecify.annotations.NullMarked;
