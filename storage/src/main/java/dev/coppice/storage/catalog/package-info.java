/**
 * What a database holds, as immutable records. Start with {@link
 * dev.coppice.storage.catalog.Snapshot}.
 */
@NullMarked
package dev.coppice.storage.catalog;

import org.jspecify.annotations.NullMarked;
