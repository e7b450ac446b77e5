/**
 * The plan: the records that the engine executes and EXPLAIN prints. Start with {@link
 * dev.coppice.planner.plan.Plan}.
 */
@NullMarked
package dev.coppice.planner.plan;

import org.jspecify.annotations.NullMarked;
