package dev.coppice.storage.catalog.segment;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.file.DataFile;
import org.jspecify.annotations.Nullable;

/**
 * Where a segment keeps one column of its table.
 *
 * @param slot the field's position in the segment file; -1 for a constant
 * @param statistics of all the rows, the deleted ones included
 * @param indexFile null if the column has no index, or is so small or so plain that its index is
 *     built in memory
 * @param constant what every row holds, if the column was added after the segment was written
 */
public record SegmentColumn(
    int slot, ZoneMap statistics, @Nullable DataFile indexFile, @Nullable Constant constant) {
  /** A value, or NULL, with the type that it was given as. */
  public record Constant(DataType type, @Nullable Object value) {}

  public SegmentColumn(int slot, ZoneMap statistics, @Nullable DataFile indexFile) {
    this(slot, statistics, indexFile, null);
  }

  public SegmentColumn withIndexFile(@Nullable DataFile file) {
    return new SegmentColumn(slot, statistics, file, constant);
  }
}
