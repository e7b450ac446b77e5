/**
 * Bulk work on a table's segments: writing rows, building indexes, checking keys. The results are
 * files and catalog entries, which take effect when a transaction commits a change that has them.
 */
@NullMarked
package dev.coppice.storage.write;

import org.jspecify.annotations.NullMarked;
