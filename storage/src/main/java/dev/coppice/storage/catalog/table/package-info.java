/**
 * A table as the catalog holds it: columns, constraints, indexes and partitions. Start with {@link
 * dev.coppice.storage.catalog.table.Table}.
 */
@NullMarked
package dev.coppice.storage.catalog.table;

import org.jspecify.annotations.NullMarked;
