/**
 * All use of Calcite, which resolves names, checks grouping and lays out clauses. A query goes
 * through {@code build}, {@code validate} and {@code translate}. Start with {@link
 * dev.coppice.planner.calcite.QueryBinder}.
 */
@NullMarked
package dev.coppice.planner.calcite;

import org.jspecify.annotations.NullMarked;
