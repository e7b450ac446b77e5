/** Columns of values in memory. Start with {@link dev.coppice.storage.vector.Vector}. */
@NullMarked
package dev.coppice.storage.vector;

import org.jspecify.annotations.NullMarked;
