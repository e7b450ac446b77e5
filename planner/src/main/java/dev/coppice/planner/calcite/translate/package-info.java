/**
 * Converts a validated query to relational algebra, and that to a plan. Start with {@link
 * dev.coppice.planner.calcite.translate.PlanTranslator}.
 */
@NullMarked
package dev.coppice.planner.calcite.translate;

import org.jspecify.annotations.NullMarked;
