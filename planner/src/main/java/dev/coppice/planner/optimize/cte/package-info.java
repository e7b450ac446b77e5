/** Passes for subqueries that are computed once and read in several places. */
@NullMarked
package dev.coppice.planner.optimize.cte;

import org.jspecify.annotations.NullMarked;
