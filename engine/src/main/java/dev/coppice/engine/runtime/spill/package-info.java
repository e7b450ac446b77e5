/**
 * Keeps the rows that an operator or a write needs later, and moves them to disk when memory is
 * short. {@link dev.coppice.engine.runtime.spill.SpillStore} does the storing; the other classes
 * arrange its rows in order, in pages or in hash buckets.
 */
@NullMarked
package dev.coppice.engine.runtime.spill;

import org.jspecify.annotations.NullMarked;
