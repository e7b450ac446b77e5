/**
 * Arithmetic, casts and masks for numbers. Start with {@link
 * dev.coppice.engine.kernel.number.ExactArithmetic}.
 */
@NullMarked
package dev.coppice.engine.kernel.number;

import org.jspecify.annotations.NullMarked;
