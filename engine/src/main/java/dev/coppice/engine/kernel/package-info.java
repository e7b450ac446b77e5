/**
 * Loops over vectors: arithmetic, comparison, conversion, text and dates. They know nothing of
 * expressions or function names, and none fails on a NULL row. Start with {@link
 * dev.coppice.engine.kernel.number.ExactArithmetic} and {@link
 * dev.coppice.engine.kernel.Conversions}.
 */
@NullMarked
package dev.coppice.engine.kernel;

import org.jspecify.annotations.NullMarked;
