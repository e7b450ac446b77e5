/**
 * Materialized views as the planner sees them, and the queries that maintain them. Start with
 * {@link dev.coppice.planner.view.ViewPlanner}.
 */
@NullMarked
package dev.coppice.planner.view;

import org.jspecify.annotations.NullMarked;
