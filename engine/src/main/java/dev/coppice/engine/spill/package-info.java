/**
 * Rows that an operator sets aside, to deal with them later in parts that fit the processor's
 * cache.
 */
@NullMarked
package dev.coppice.engine.spill;

import org.jspecify.annotations.NullMarked;
