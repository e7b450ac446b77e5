/** Passes that split, share and push down aggregates. */
@NullMarked
package dev.coppice.planner.optimize.aggregate;

import org.jspecify.annotations.NullMarked;
