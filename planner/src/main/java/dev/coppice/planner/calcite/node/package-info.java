/**
 * Wraps our types, operators and tables so that they can appear in Calcite's trees.
 *
 * <p>Calcite is good at names, scopes and grouping, but its rules for values are not ours: it pads
 * text, narrows literals, orders strings in UTF-16 and divides integers. So it is shown no value
 * and no type. A constant is a call without operands, a type is a label, and every operator is
 * opaque. What needs a plan node of its own, such as a window function or a subquery, passes
 * through as a {@link dev.coppice.planner.clause.NonScalarCall}. Start with {@link
 * dev.coppice.planner.calcite.node.SqlNodes}.
 */
@NullMarked
package dev.coppice.planner.calcite.node;

import org.jspecify.annotations.NullMarked;
