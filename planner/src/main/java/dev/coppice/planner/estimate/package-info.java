/**
 * Guesses how many rows each step of a plan gives, from the statistics of segments. A guess steers
 * the plan, never the answer. Start with {@link dev.coppice.planner.estimate.Estimator}.
 */
@NullMarked
package dev.coppice.planner.estimate;

import org.jspecify.annotations.NullMarked;
