/**
 * Rows that an operator sets aside, to deal with them later in parts that fit the processor's cache
 * or the memory limit. They are packed into bytes, which go to disk when memory is short.
 */
@NullMarked
package dev.coppice.engine.runtime.spill;

import org.jspecify.annotations.NullMarked;
