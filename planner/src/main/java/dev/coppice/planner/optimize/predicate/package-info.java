/** Passes that simplify, infer and push down conditions. */
@NullMarked
package dev.coppice.planner.optimize.predicate;

import org.jspecify.annotations.NullMarked;
