/**
 * All use of Calcite, which resolves names and checks grouping. A query goes through {@code build},
 * {@code validate} and {@code translate}. The rest of the planner uses only {@link
 * dev.coppice.planner.calcite.CalciteBinder}.
 */
@NullMarked
package dev.coppice.planner.calcite;

import org.jspecify.annotations.NullMarked;
