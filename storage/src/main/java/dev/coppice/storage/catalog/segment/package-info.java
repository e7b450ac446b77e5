/**
 * What the catalog knows of a segment without opening its file, such as the {@link
 * dev.coppice.storage.catalog.segment.ZoneMap} of each column.
 */
@NullMarked
package dev.coppice.storage.catalog.segment;

import org.jspecify.annotations.NullMarked;
