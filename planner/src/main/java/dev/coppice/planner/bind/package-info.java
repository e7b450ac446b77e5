/**
 * Turns a parsed statement into a plan that is not yet optimized, against one snapshot of the
 * catalog. Start with {@link dev.coppice.planner.bind.Binder}.
 */
@NullMarked
package dev.coppice.planner.bind;

import org.jspecify.annotations.NullMarked;
