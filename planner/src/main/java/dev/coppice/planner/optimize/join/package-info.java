/**
 * Passes that order joins and choose their build sides. Start with {@link
 * dev.coppice.planner.optimize.join.ReorderJoins}.
 */
@NullMarked
package dev.coppice.planner.optimize.join;

import org.jspecify.annotations.NullMarked;
