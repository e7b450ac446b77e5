/**
 * From a parsed query to a plain plan: Calcite resolves the names and turns subqueries into joins,
 * and its tree is then translated to our records. Start with {@code Binder}.
 */
@NullMarked
package dev.coppice.planner.bind;

import org.jspecify.annotations.NullMarked;
