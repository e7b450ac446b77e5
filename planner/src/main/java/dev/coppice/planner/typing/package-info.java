/**
 * What expressions mean: which operands an operator takes, and the typed expression that it makes
 * of them. Calcite has no say here. Start with {@link dev.coppice.planner.typing.ScalarSyntax}.
 */
@NullMarked
package dev.coppice.planner.typing;

import org.jspecify.annotations.NullMarked;
