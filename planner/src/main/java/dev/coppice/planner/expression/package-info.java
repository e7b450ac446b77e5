/**
 * Typed scalar expressions as plain records, and what the planner needs to know of functions. Start
 * with {@link dev.coppice.planner.expression.Expression}.
 */
@NullMarked
package dev.coppice.planner.expression;

import org.jspecify.annotations.NullMarked;
