/**
 * From a parsed query to a plain plan: Calcite resolves the names and lays out the clauses. Its
 * tree is then translated to our records, where subqueries become joins ({@code DependentJoin}).
 * Start with {@code Binder}.
 */
@NullMarked
package dev.coppice.planner.bind;

import org.jspecify.annotations.NullMarked;
