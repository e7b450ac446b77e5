/**
 * Turns the parse tree of a query into SqlNodes. Start with {@link
 * dev.coppice.planner.calcite.build.QueryBuilder}.
 */
@NullMarked
package dev.coppice.planner.calcite.build;

import org.jspecify.annotations.NullMarked;
