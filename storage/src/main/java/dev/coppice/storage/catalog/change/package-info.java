/**
 * What a transaction can do to the catalog. Each {@link dev.coppice.storage.catalog.change.Change}
 * is a function from one snapshot to the next.
 */
@NullMarked
package dev.coppice.storage.catalog.change;

import org.jspecify.annotations.NullMarked;
