/**
 * Has Calcite validate a query, and turns the validated tree into a plan. Start with {@link
 * dev.coppice.planner.calcite.translate.QueryBinder}.
 */
@NullMarked
package dev.coppice.planner.calcite.translate;

import org.jspecify.annotations.NullMarked;
