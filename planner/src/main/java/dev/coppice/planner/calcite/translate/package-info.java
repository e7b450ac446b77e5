/**
 * Has Calcite validate a query and convert it to relational algebra, and turns that into a plan.
 * Start with {@link dev.coppice.planner.calcite.translate.QueryBinder}.
 */
@NullMarked
package dev.coppice.planner.calcite.translate;

import org.jspecify.annotations.NullMarked;
