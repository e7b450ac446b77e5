/** Columns of values in memory. Start with {@link dev.coppice.storage.core.vector.Vector}. */
@NullMarked
package dev.coppice.storage.core.vector;

import org.jspecify.annotations.NullMarked;
