/**
 * Analyses a materialized view's query into joins, grouping keys and partial aggregates. Start with
 * {@link dev.coppice.planner.view.definition.Rollup}.
 */
@NullMarked
package dev.coppice.planner.view.definition;

import org.jspecify.annotations.NullMarked;
