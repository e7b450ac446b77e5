/** Runs a plan. Start with {@link dev.coppice.engine.operator.Execution}. */
@NullMarked
package dev.coppice.engine.operator;

import org.jspecify.annotations.NullMarked;
