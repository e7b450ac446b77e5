/**
 * One column of a segment: how it is read in place, and tested against a set of values. Start with
 * {@link dev.coppice.storage.format.column.StoredColumn}.
 */
@NullMarked
package dev.coppice.storage.format.column;

import org.jspecify.annotations.NullMarked;
