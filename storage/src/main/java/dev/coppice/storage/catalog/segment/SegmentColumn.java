package dev.coppice.storage.catalog.segment;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.file.DataFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a segment keeps one column of its table.
 *
 * @param slot the field's position in its file; -1 for a constant
 * @param statistics of all the rows, the deleted ones included
 * @param indexFile null if the column has no index, or is so small or so plain that its index is
 *     built in memory
 * @param constant what every row holds, if the column was added after the segment was written
 * @param file null if it is in the segment's file, or in none
 * @param joinZoneMaps if it is a foreign key by whose dimension the rows were clustered
 */
public record SegmentColumn(
    int slot,
    ZoneMap statistics,
    @Nullable DataFile indexFile,
    @Nullable Constant constant,
    @Nullable DataFile file,
    List<JoinZoneMap> joinZoneMaps) {
  /** A value, or NULL, with the type that it was given as. */
  public record Constant(DataType type, @Nullable Object value) {}

  public SegmentColumn(int slot, ZoneMap statistics, @Nullable DataFile indexFile) {
    this(slot, statistics, indexFile, null, null, List.of());
  }

  public SegmentColumn(ZoneMap statistics, Constant constant) {
    this(-1, statistics, null, constant, null, List.of());
  }

  public SegmentColumn withIndexFile(@Nullable DataFile next) {
    return new SegmentColumn(slot, statistics, next, constant, file, joinZoneMaps);
  }

  public SegmentColumn withJoinZoneMaps(List<JoinZoneMap> next) {
    return new SegmentColumn(slot, statistics, indexFile, constant, file, next);
  }

  /** The same column, which names the file that it is in. */
  public SegmentColumn in(DataFile holder) {
    return constant == null
        ? new SegmentColumn(slot, statistics, indexFile, null, holder, joinZoneMaps)
        : this;
  }
}
