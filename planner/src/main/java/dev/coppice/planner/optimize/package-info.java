/**
 * Turns the binder's plain plan into the one that runs, in small passes that are named for what
 * they do. {@link dev.coppice.planner.optimize.Optimizer} lists them in order.
 */
@NullMarked
package dev.coppice.planner.optimize;

import org.jspecify.annotations.NullMarked;
