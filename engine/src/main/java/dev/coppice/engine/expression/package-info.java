/**
 * Evaluates expressions a batch at a time. Start with {@link
 * dev.coppice.engine.expression.ExpressionCompiler}.
 */
@NullMarked
package dev.coppice.engine.expression;

import org.jspecify.annotations.NullMarked;
