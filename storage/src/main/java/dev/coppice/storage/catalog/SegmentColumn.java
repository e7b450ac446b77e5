package dev.coppice.storage.catalog;

import dev.coppice.storage.file.DataFile;
import org.jspecify.annotations.Nullable;

/**
 * Where a segment keeps one column of its table.
 *
 * @param slot the field's position in the segment file
 * @param indexFile null if the column has no index, or the segment is so small that its index is
 *     built in memory
 */
public record SegmentColumn(int slot, ColumnStatistics statistics, @Nullable DataFile indexFile) {
  public SegmentColumn withIndexFile(@Nullable DataFile file) {
    return new SegmentColumn(slot, statistics, file);
  }
}
