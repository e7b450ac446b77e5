/**
 * Our types, operators and tables, dressed so that they can stand in Calcite's trees.
 *
 * <p>Calcite is good at names, grouping and subqueries, but its ideas about values are not ours: it
 * pads text, narrows literals, orders strings in UTF-16 and divides integers. So it is shown no
 * value and no type. A constant is a call without operands, a type is a label, and every operator
 * is opaque except AND, OR, NOT, IS NULL and equality between like types, which it needs to move
 * filters and remove subqueries. Start with {@link dev.coppice.planner.tree.Nodes}.
 */
@NullMarked
package dev.coppice.planner.tree;

import org.jspecify.annotations.NullMarked;
