/**
 * Estimates how many rows each step of a plan gives, from the statistics of segments. An estimate
 * steers the plan, never the answer. Start with {@link dev.coppice.planner.estimate.Estimator}.
 */
@NullMarked
package dev.coppice.planner.estimate;

import org.jspecify.annotations.NullMarked;
